from datetime import UTC, datetime, timedelta
from functools import partial

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.fpl.live.game import game_rows, points_rows, read_game
from smartcrowd.fpl.live.teams import first_gameweek, history_rows, is_proven, pick_row
from smartcrowd.fpl.live.timetable import QUIET, looks_around
from tests.live.recorded import read_body

NOW = datetime(2026, 1, 1, tzinfo=UTC)
INSTANTS = st.integers(0, 10**6).map(lambda seconds: NOW + timedelta(seconds=seconds))


@pytest.fixture(scope="module")
def fpl_body(real_data):
    return partial(read_body, real_data)


@pytest.fixture(scope="module")
def game(fpl_body):
    return read_game(fpl_body("bootstrap-static_season_end"), fpl_body("fixtures"))


@pytest.mark.parametrize(
    ("name", "season", "closed", "final"),
    [
        ("before_gw1", "2025-26", 0, 0),
        ("before_gw34", "2025-26", 33, 33),
        ("2026-27", "2026-27", 1, 0),
    ],
)
def test_real_bootstraps(fpl_body, name, season, closed, final):
    bootstrap = fpl_body(f"bootstrap-static_{name}")
    fixtures = fpl_body("fixtures_2026-27" if season == "2026-27" else "fixtures")
    game = read_game(bootstrap, fixtures)
    assert (game.season, len(game.closed), len(game.final)) == (season, closed, final)
    assert {row["round"] for row in game_rows(game, bootstrap, fixtures, NOW)["market"]} == {
        closed + 1
    }


def test_replies_from_two_seasons_are_not_mixed(fpl_body):
    with pytest.raises(ValueError, match="another season"):
        read_game(fpl_body("bootstrap-static_2026-27"), fpl_body("fixtures"))


@pytest.mark.parametrize("week", [2, 26, 31, 33, 34, 36, 38])
def test_real_points_with_doubles_and_blanks_equal_the_tables(real_data, fpl_body, game, week):
    table = pl.read_csv(real_data / "seasons/2025-26/points.csv").filter(gameweek=week)
    rows = points_rows(game, week, fpl_body(f"event_{week}_live"))
    fetched = {(int(row["option"]), row["points"], row["minutes"]) for row in rows}
    listed = set(table.select("player", "points", "minutes").iter_rows())
    assert listed <= fetched
    assert {row[1:] for row in fetched - listed} <= {(0, 0)}


@pytest.mark.parametrize(
    "name", ["vice_takeover_gw2", "3xc_vice_takeover_gw38", "no_effective_captain_gw38"]
)
def test_the_vote_is_the_chosen_captain_even_if_he_did_not_play(fpl_body, game, name):
    body = fpl_body(f"picks_{name}")
    row = pick_row(game, 2, body)
    multipliers = {game.codes[pick["element"]]: pick["multiplier"] for pick in body["picks"]}
    assert multipliers[row["option"]] < 2
    assert row["squad"] == sorted(multipliers, key=int)


def test_real_histories(fpl_body, game):
    veteran, newcomer = fpl_body("entry_history"), fpl_body("entry_history_no_past")
    assert (len(history_rows(veteran)), history_rows(newcomer)) == (18, [])
    assert (first_gameweek(game, veteran), first_gameweek(game, newcomer)) == (1, 2)
    assert not is_proven(game.season, newcomer)


@given(INSTANTS, st.lists(INSTANTS, max_size=4))
def test_nothing_goes_stale_before_the_next_look(now, deadlines):
    last, following = looks_around(now, deadlines)
    assert last <= now < following <= last + QUIET
    assert looks_around(following - timedelta(microseconds=1), deadlines) == (last, following)
