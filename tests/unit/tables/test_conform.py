from datetime import UTC, date, datetime

import polars as pl
import pytest

from smartcrowd.errors import InputError
from smartcrowd.tables.conform import conform, conform_rows
from smartcrowd.tables.schema import MARKET, PICKS, POINTS, POSTS, ROUNDS, TABLES, Kind

DEADLINE = datetime(2025, 8, 15, 17, 30, tzinfo=UTC)
FILLER = {Kind.NUMBER: "1", Kind.TIME: "2025-01-01"}


def read(table, column, *cells):
    """One column's cells after conforming, with the other required columns filled in."""
    others = {name: [FILLER.get(kind, "x")] * len(cells) for name, kind in table.required.items()}
    return conform(pl.DataFrame(others | {column: list(cells)}), table)[column].to_list()


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("height", [0, 1])
def test_the_result_has_exactly_the_schema(table, height):
    cells = {name: [FILLER.get(kind, "x")] for name, kind in table.required.items()}
    frame = conform(pl.DataFrame(cells | {"notes": ["y"]}).head(height), table)
    assert (frame.schema, frame.height) == (table.empty().schema, height)


@pytest.mark.parametrize("cell", ["5", " 5 ", "GW5", "gw 05", "Gameweek 5", "5.000", "５", 5, 5.0])
def test_a_gameweek_has_one_spelling(cell):
    assert read(PICKS, "round", cell) == ["5"]


@pytest.mark.parametrize(
    ("cell", "season"),
    [
        *((cell, "2025-26") for cell in ("2025/26", "2025-2026", "25/26", "2025–26")),
        ("1999/00", "1999-00"),
        (datetime(2011, 12, 1, tzinfo=UTC), "2011-12"),
        ("2025/28", "2025/28"),
        (2025, "2025"),
    ],
)
def test_a_season_has_one_spelling(cell, season):
    assert read(PICKS, "season", cell) == [season]


def test_ids_are_text_without_number_formatting():
    cells = ("007", "1e5", "NA", "118748.0", "118,748", "118\xa0748", "Jose\u0301")
    assert read(PICKS, "option", *cells) == ["007", "1e5", "NA", *["118748"] * 3, "José"]
    assert read(PICKS, "vice", 118748.0, float("nan")) == ["118748", None]


@pytest.mark.parametrize("cell", ["1.16925E+18", 1.169246717864136705e18])
def test_an_id_that_a_spreadsheet_rounded_is_refused(cell):
    with pytest.raises(InputError, match="lost digits"):
        read(POSTS, "post", cell)


@pytest.mark.parametrize(
    ("cell", "squad"),
    [
        *((cell, ["1", "2"]) for cell in ("1 2", "1, 2", "1;2;", "1|2", "[1, 2]", "['1', '2']")),
        ([1, 2], ["1", "2"]),
        ("Bruno Fernandes, O'Reilly", ["Bruno Fernandes", "O'Reilly"]),
        ('["a, b", "c"]', ["a, b", "c"]),
        ("[]", None),
        (7, ["7"]),
    ],
)
def test_lists_are_split(cell, squad):
    assert read(PICKS, "squad", cell) == [squad]


@pytest.mark.parametrize(
    "cell",
    [
        "2025-08-15T17:30:00Z",
        "2025-08-15T18:30:00.000+01:00",
        "2025-08-15T23:00:00+0530",
        "2025-08-15 13:30:00 -04",
        "2025-08-15 17:30",
        "2025/08/15 17:30:00 UTC",
        "15/08/2025 17:30",
        "8/15/25 5:30 PM",
        "15.08.2025, 19:30 CEST",
        "15-Aug-25 05:30 PM",
        "Friday 15th August 2025 at 18:30 BST",
        "Aug 15, 2025 5:30pm",
        "Fri, 15 Aug 2025 17:30:00 GMT",
        "Fri Aug 15 17:30:00 +0000 2025",
        "1755279000",
        1755279000000,
        45884.7291666667,
        DEADLINE.replace(tzinfo=None),
    ],
)
def test_times_are_read_however_they_are_spelt(cell):
    assert read(ROUNDS, "deadline", cell) == [DEADLINE]


def test_a_typed_time_keeps_its_instant():
    local = pl.Series([DEADLINE]).dt.convert_time_zone("Asia/Tokyo").dt.cast_time_unit("ns")
    assert conform(pl.DataFrame({"round": [1], "deadline": local}), ROUNDS)[0, 1] == DEADLINE


@pytest.mark.parametrize(
    "cell", ["2025-08-15", "20250815", "15.8.2025 12:00 am", date(2025, 8, 15)]
)
def test_a_day_starts_at_midnight(cell):
    assert read(ROUNDS, "deadline", cell) == [datetime(2025, 8, 15, tzinfo=UTC)]


def test_other_dates_settle_whether_the_day_comes_first():
    assert read(ROUNDS, "deadline", "01/02/2025", "13/02/2025")[0].month == 2
    assert read(ROUNDS, "deadline", "01/02/2025", "02/13/2025")[0].month == 1


@pytest.mark.parametrize("others", [[], ["13/02/2025", "02/13/2025"]])
def test_a_date_that_reads_both_ways_is_refused(others):
    with pytest.raises(InputError, match=r"'01/02/2025'.*day or the month"):
        read(ROUNDS, "deadline", "01/02/2025", *others)


@pytest.mark.parametrize(
    "cell",
    [
        "2025-02-30",
        "2025-08-15 25:00",
        "17:30",
        "2025",
        "15 Aug",
        "Aug 2025",
        "2025-08-15 1:30 IST",
    ],
)
def test_what_is_no_time_is_refused(cell):
    with pytest.raises(InputError, match="is not a time"):
        read(ROUNDS, "deadline", cell)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.5", "-2", "1e3", "1.234"], [1.5, -2, 1000, 1.234]),
        (["1,5", "1,234", "1.234,5", "0,125"], [1.5, 1.234, 1234.5, 0.125]),
        (["1,234", "1,234.5", "1 000", "−2"], [1234, 1234.5, 1000, -2]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["50%", "£5.5m"], [0.5, 5.5]),
        ([True, False], [1, 0]),
    ],
)
def test_numbers_take_either_decimal_mark(cells, numbers):
    assert read(POINTS, "points", *cells) == numbers


def test_a_column_says_what_its_numbers_mean():
    assert read(MARKET, "selected_percent", "16.5%") == [16.5]
    assert read(MARKET, "transfers_in", "1.234", "12") == [1234, 12]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("1,234", "thousands"), *((cell, "finite") for cell in ("NaN", "1e999", "2x", float("inf")))],
)
def test_doubtful_numbers_are_refused(cell, cause):
    with pytest.raises(InputError, match=cause):
        read(POINTS, "minutes", cell)


def test_words_for_nothing_are_empty_only_where_that_is_allowed():
    assert read(PICKS, "chip", "None", "n/a", "Wildcard") == [None, None, "wildcard"]
    assert read(POSTS, "text", "None", None, " a\r\nb ") == ["None", "", "a\nb"]


def test_the_first_bad_cell_is_named_by_the_users_row_and_header():
    frame = pl.DataFrame({"GW": ["1", " ", "2", ""], "Player": ["a", None, "b", "c"]})
    frame = frame.with_columns(Pts=pl.Series(["1", "", "two", "3"]))
    with pytest.raises(InputError, match="row 12, column 'Pts': 'two' is not a finite number"):
        conform(frame, POINTS, rows=pl.Series([10, 11, 12, 13]))
    faults = []
    kept, rows = conform_rows(frame, POINTS, skip=faults.append)
    assert (kept["option"].to_list(), rows.to_list()) == (["a"], [1])
    assert [fault[:5] for fault in faults] == ["row 3", "row 4"]


def test_a_row_of_totals_is_not_taken_for_a_manager():
    with pytest.raises(InputError, match="row 2 looks like a row of totals"):
        read(PICKS, "participant", "ann", "Total")


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [("text", "x" * 1_000_001, "longer"), ("post", "x" * 1_001, "longer"), ("text", [1], "List")],
    ids=["long text", "long id", "nested"],
)
def test_oversized_and_nested_cells_are_refused_briefly(column, cell, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(POSTS, column, cell)
    assert len(str(refusal.value)) < 200
