"""Every table's columns and key."""

from dataclasses import dataclass
from enum import Enum, auto

import polars as pl

INSTANT = pl.Datetime("us", "UTC")


class Kind(Enum):
    """What a column's cells mean, which decides how they are read."""

    TEXT = auto()
    ID = auto()
    IDS = auto()
    ROUND = auto()
    SEASON = auto()
    NUMBER = auto()
    TIME = auto()

    @property
    def dtype(self) -> pl.DataType:
        special = {Kind.IDS: pl.List(pl.String), Kind.NUMBER: pl.Float64(), Kind.TIME: INSTANT}
        return special.get(self, pl.String())


@dataclass(frozen=True)
class Table:
    """A table's shape. A row replaces the stored row that has the same ``key``."""

    name: str
    required: dict[str, Kind]
    optional: dict[str, Kind]
    key: tuple[str, ...]

    @property
    def columns(self) -> dict[str, Kind]:
        # `stored_at` is when the row first reached a store; exported files carry it along.
        return self.required | self.optional | {"stored_at": Kind.TIME}

    @property
    def seasonal(self) -> bool:
        """Whether each row is part of one season. History is *about* seasons instead."""
        return "season" in self.optional

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema={name: kind.dtype for name, kind in self.columns.items()})


_SEASON = {"season": Kind.SEASON}
_MARKET_NUMBERS = (
    "price",
    "selected_percent",
    "transfers_in",
    "transfers_out",
    "managers",
    "form",
    "points_per_game",
    "ep_next",
    "chance_of_playing",
    "season_minutes",
    "season_points",
    "goals",
    "assists",
    "xg",
    "xa",
    "ict_index",
    "penalties_order",
)

POSTS = Table(
    "posts",
    {"participant": Kind.ID, "text": Kind.TEXT},
    # `fetched` is when a live source saw the post, which an author cannot backdate.
    {"post": Kind.ID, "time": Kind.TIME, "fetched": Kind.TIME},
    key=("participant", "post"),
)
PICKS = Table(
    "picks",
    {"participant": Kind.ID, "round": Kind.ROUND, "option": Kind.ID},
    _SEASON | {"vice": Kind.ID, "chip": Kind.ID, "squad": Kind.IDS},
    key=("season", "round", "participant"),
)
BALLOTS = Table(
    "ballots",
    {"participant": Kind.ID, "round": Kind.ROUND, "option": Kind.ID, "time": Kind.TIME},
    # `post` is the post in which the choice was stated; a ballot that was cast has none.
    _SEASON | {"post": Kind.ID},
    key=("season", "round", "participant", "time"),
)
POINTS = Table(
    "points",
    {"round": Kind.ROUND, "option": Kind.ID, "points": Kind.NUMBER},
    _SEASON | {"minutes": Kind.NUMBER},
    key=("season", "round", "option"),
)
ROUNDS = Table(
    "rounds",
    {"round": Kind.ROUND, "deadline": Kind.TIME},
    _SEASON | {"resolved": Kind.TIME, "title": Kind.TEXT, "most_captained": Kind.ID},
    key=("season", "round"),
)
ESTIMATES = Table(
    "estimates",
    {"participant": Kind.ID, "round": Kind.ROUND, "value": Kind.NUMBER},
    _SEASON,
    key=("season", "round", "participant"),
)
TRUTHS = Table(
    "truths", {"round": Kind.ROUND, "truth": Kind.NUMBER}, _SEASON, key=("season", "round")
)
HISTORY = Table(
    "history",
    {"participant": Kind.ID, "season": Kind.SEASON, "points": Kind.NUMBER},
    {"rank": Kind.NUMBER},
    key=("participant", "season"),
)
PARTICIPANTS = Table(
    "participants",
    {"participant": Kind.ID},
    _SEASON | {"name": Kind.TEXT, "entry": Kind.ID, "handles": Kind.IDS},
    key=("season", "participant"),
)
PLAYERS = Table(
    "players",
    {"player": Kind.ID, "name": Kind.TEXT},
    _SEASON | dict.fromkeys(("first_name", "last_name", "club", "position"), Kind.ID),
    key=("season", "player"),
)
FIXTURES = Table(
    "fixtures",
    {"fixture": Kind.ID, "home": Kind.ID, "away": Kind.ID},
    # A postponed match has neither a round nor a kick-off.
    _SEASON
    | {"round": Kind.ROUND, "kickoff": Kind.TIME}
    | dict.fromkeys(
        ("home_difficulty", "away_difficulty", "home_goals", "away_goals"), Kind.NUMBER
    ),
    key=("season", "fixture"),
)
MARKET = Table(
    "market",
    {"round": Kind.ROUND, "time": Kind.TIME, "player": Kind.ID},
    _SEASON | {"club": Kind.ID, "status": Kind.ID} | dict.fromkeys(_MARKET_NUMBERS, Kind.NUMBER),
    key=("season", "round", "time", "player"),
)
ALIASES = Table("aliases", {"alias": Kind.ID, "player": Kind.ID}, {}, key=("alias", "player"))

TABLES = {
    table.name: table
    for table in (
        POSTS,
        PICKS,
        BALLOTS,
        POINTS,
        ROUNDS,
        ESTIMATES,
        TRUTHS,
        HISTORY,
        PARTICIPANTS,
        PLAYERS,
        FIXTURES,
        MARKET,
        ALIASES,
    )
}
