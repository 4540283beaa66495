"""What people call our tables and columns."""

import re
from collections.abc import Sequence

from smartcrowd.errors import InputError
from smartcrowd.tables.schema import BALLOTS, PARTICIPANTS, TABLES, Table

# Where a file has several names for one column, the earliest here is read.
_SYNONYMS = {
    "participant": "participant_id manager manager_id username user_name screen_name handle user "
    "author member user_id author_id entry entry_id team_id",
    "round": "gameweek gw event week round_id gameweek_id",
    "option": "captain captain_id player_code code player player_id pick choice vote captain_name "
    "player_name",
    "player": "code player_code option captain player_id",
    "text": "full_text content body tweet message post_text tweet_text comment",
    "post": "post_id tweet_id message_id id_str id",
    "time": "timestamp created_at created_utc datetime posted_at created date",
    "deadline": "deadline_time",
    "kickoff": "kickoff_time",
    "resolved": "resolved_at",
    "points": "total_points pts score",
    "minutes": "mins minutes_played",
    "vice": "vice_captain vc",
    "chip": "active_chip",
    "value": "estimate probability forecast",
    "truth": "outcome actual",
    "season": "season_name",
    "rank": "overall_rank",
    "name": "web_name player_name full_name",
    "last_name": "second_name surname",
    "club": "team",
    "position": "pos",
    "entry": "entry_id team_id",
    "handles": "handle",
    "fixture": "fixture_id id",
    "home": "home_team",
    "away": "away_team",
    "selected_percent": "selected_by_percent ownership",
}
_TABLE_WORDS = (
    {name: name for name in TABLES}
    | {name.removesuffix("s"): name for name in TABLES}
    | {"gameweeks": "rounds", "deadlines": "rounds", "tweets": "posts", "managers": "participants"}
)


def plain_name(header: str) -> str:
    """A header in lower case with underscores: " Vice-Captain " is ``vice_captain``."""
    return "_".join(re.findall(r"[^\W_]+", header.lower()))


def _letters(header: str) -> str:
    return plain_name(header).replace("_", "")


def _spellings(column: str) -> list[str]:
    return [_letters(name) for name in (column, *_SYNONYMS.get(column, "").split())]


_KNOWN = {
    name for table in TABLES.values() for column in table.columns for name in _spellings(column)
}


def header_position(rows: Sequence[Sequence[str]]) -> int | None:
    """Which of a file's first rows is its header, if any is. Titles and notes may come above it."""
    names = [{_letters(cell) for cell in row} for row in rows]
    sure = (n for n, row in enumerate(names) if len(row & _KNOWN) > 1 or row & {"text", "alias"})
    likely = (n for n, row in enumerate(names) if row & _KNOWN)
    return next(sure, next(likely, None))


def header_of(column: str, headers: Sequence[str]) -> str | None:
    """The header that best stands for a column."""
    return _best(column, {_letters(header): header for header in headers})


def column_headers(headers: Sequence[str], table: Table) -> dict[str, str]:
    """The header that holds each of the table's columns. Headers of no use are left out."""
    found = _matches(headers, table)
    if missing := [column for column in table.required if column not in found]:
        raise InputError(
            f"The {table.name} table needs the columns {', '.join(table.required)}, and there is "
            f"no {' or '.join(missing)} among {_listed(headers)}. Add or rename a column."
        )
    for column, header in found.items():
        if sum(_letters(other) == _letters(header) for other in headers) > 1:
            raise InputError(f"Two columns are both {column}. Remove or rename one of them.")
    return found


def table_named(name: str) -> Table:
    if (word := plain_name(name)) not in _TABLE_WORDS:
        raise InputError(f"There is no table {name!r}. Choose from {', '.join(TABLES)}.")
    return TABLES[_TABLE_WORDS[word]]


def tables_mentioned(title: str) -> set[str]:
    words = re.findall(r"[a-z]+", title.lower())
    return {_TABLE_WORDS[word] for word in words if word in _TABLE_WORDS}


def table_for(title: str, headers: Sequence[str]) -> Table:
    """The table that a file or sheet holds, going by its title and then by its headers."""
    if plain_name(title) in _TABLE_WORDS:
        return table_named(title)
    named = tables_mentioned(title)
    used = {name: _matches(headers, table) for name, table in TABLES.items()}
    fitting = [name for name in TABLES if TABLES[name].required.keys() <= used[name].keys()]
    # Nearly any file has a participant, so that alone makes no list of participants.
    known = sum(_letters(header) in _KNOWN for header in headers)
    if PARTICIPANTS.name in fitting and len(used[PARTICIPANTS.name]) < max(known, 2):
        fitting.remove(PARTICIPANTS.name)
    # Ballots that lack their time must not pass for picks.
    if len(named) == 1 and (not fitting or named == {BALLOTS.name}):
        return TABLES[named.pop()]
    if not fitting:
        closest = max(TABLES, key=lambda name: _closeness(used[name], name))
        raise InputError(
            f"The columns {_listed(headers)} fit no table. The closest is {closest}, which needs "
            f"{', '.join(TABLES[closest].required)}. docs/data.md lists the tables."
        )
    fitting = [name for name in fitting if name in named] or fitting
    read = {name: set(used[name].values()) for name in fitting}
    best = [name for name in fitting if not any(read[name] < other for other in read.values())]
    if len(best) > 1:
        raise InputError(
            f"The columns {_listed(headers)} could be {' or '.join(best)}. "
            f"Name the file or sheet after its table, such as {best[0]}.csv."
        )
    return TABLES[best[0]]


def _closeness(found: dict[str, str], name: str) -> tuple[bool, int, int]:
    lacking = TABLES[name].required.keys() - found.keys()
    return bool(lacking), len(found), -len(lacking)


def _matches(headers: Sequence[str], table: Table) -> dict[str, str]:
    by_letters = {_letters(header): header for header in headers}
    found = {column: _best(column, by_letters) for column in table.columns}
    return {column: header for column, header in found.items() if header is not None}


def _best(column: str, by_letters: dict[str, str]) -> str | None:
    return next((by_letters[name] for name in _spellings(column) if name in by_letters), None)


def _listed(headers: Sequence[str]) -> str:
    return ", ".join(repr(header[:40]) for header in headers[:25])
