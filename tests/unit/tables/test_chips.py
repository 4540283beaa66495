import polars as pl

from smartcrowd.tables.labels import read_chips


def test_chips_get_the_games_names_and_unknown_ones_are_kept():
    typed = pl.Series(["Free Hit", "TC", "bench_boost", "Wildcard.", "Manager", None])
    assert read_chips(typed).to_list() == ["freehit", "3xc", "bboost", "wildcard", "manager", None]
