import pytest

from smartcrowd.errors import InputError
from smartcrowd.tables.headers import column_headers, header_position, table_for
from smartcrowd.tables.schema import PICKS, PLAYERS, TABLES


def test_headers_match_whatever_their_case_and_spacing():
    assert column_headers(["Manager", " Game Week", "CAPTAIN", "Vice-Captain", "notes"], PICKS) == {
        "participant": "Manager",
        "round": " Game Week",
        "option": "CAPTAIN",
        "vice": "Vice-Captain",
    }


def test_a_player_is_never_the_yearly_id():
    assert column_headers(["id", "code", "web_name"], PLAYERS)["player"] == "code"
    with pytest.raises(InputError, match="no player"):
        column_headers(["id", "web_name"], PLAYERS)


def test_a_repeated_column_is_refused():
    with pytest.raises(InputError, match="Two columns are both option"):
        column_headers(["participant", "round", "captain", "Captain"], PICKS)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_table_is_known_by_its_columns(table):
    assert table_for("export (1)", list(table.columns)) is table


@pytest.mark.parametrize(
    ("title", "headers", "table"),
    [
        ("Gameweeks", "anything", "rounds"),
        ("my picks 2025", "participant round captain time", "picks"),
        ("gw5", "participant round captain time", "ballots"),
        ("ballots gw5", "participant round captain", "ballots"),
        ("round 5", "participant round captain", "picks"),
    ],
)
def test_the_title_comes_before_the_columns(title, headers, table):
    assert table_for(title, headers.split()).name == table


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ("participant round captain points", "could be picks or points"),
        ("participant round captian", "fit no table"),
        ("post time text", "closest is posts"),
    ],
)
def test_a_doubtful_table_is_not_guessed(headers, cause):
    with pytest.raises(InputError, match=cause):
        table_for("data", headers.split())


def test_a_title_that_uses_a_column_name_is_not_the_header():
    assert header_position([["Season", "2025-26"], [], ["manager", "gw", "captain"]]) == 2
    assert header_position([["text"], ["captain", "vice"]]) == 0
