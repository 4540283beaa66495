"""What the user has asked to follow, and the teams that each follow brings."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

import sqlalchemy as sa

from smartcrowd.store.database import METADATA, insert_missing, sole_writer
from smartcrowd.store.store import Store

Kind = Literal["league", "team", "panel", "bluesky"]
#: At a request a second, each gameweek of so many teams takes nearly three hours.
MOST_TEAMS = 10_000

FOLLOWS = sa.Table(
    "follows",
    METADATA,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("season", sa.Text, primary_key=True),
    sa.Column("top", sa.Integer),
)
FOLLOWED_TEAMS = sa.Table(
    "followed_teams",
    METADATA,
    sa.Column("follow", sa.Text, primary_key=True),
    sa.Column("season", sa.Text, primary_key=True),
    sa.Column("entry", sa.Text, primary_key=True),
    sa.Column("place", sa.Integer, nullable=False),
    sa.Column("manager", sa.Text),
    sa.Column("seated", sa.Boolean, nullable=False),
)


@dataclass(frozen=True)
class Follow:
    """``name`` is an id or a handle. FPL's ids mean something in one ``season`` only."""

    kind: Kind
    name: str = ""
    season: str = ""
    #: How many teams to take from the top. None takes them all.
    top: int | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()


@dataclass(frozen=True)
class FollowedTeam:
    entry: str
    place: int
    manager: str | None
    #: A candidate for the panel has no seat until its record has earned one.
    seated: bool = True


def list_follows(store: Store) -> list[Follow]:
    with store.engine.connect() as connection:
        return [Follow(*row) for row in connection.execute(FOLLOWS.select().order_by(*FOLLOWS.c))]


def add_follow(store: Store, follow: Follow, teams: Iterable[FollowedTeam] = ()) -> None:
    """Takes the place of the same follow, and of those of its kind from other seasons."""
    replaced = [
        old
        for old in list_follows(store)
        if old.kind == follow.kind and (old.name == follow.name or old.season != follow.season)
    ]
    with sole_writer(store.engine) as connection:
        for old in replaced:
            _remove(connection, old)
        insert_missing(connection, FOLLOWS, [asdict(follow)])
    add_teams(store, follow, teams)


def remove_follow(store: Store, follow: Follow) -> None:
    with store.engine.begin() as connection:
        _remove(connection, follow)


def add_teams(store: Store, follow: Follow, teams: Iterable[FollowedTeam]) -> None:
    rows = [_of(follow) | asdict(team) for team in teams]
    with sole_writer(store.engine) as connection:
        # It may have been stopped while its teams were being read.
        if connection.execute(FOLLOWS.select().filter_by(**_key(follow))).first():
            insert_missing(connection, FOLLOWED_TEAMS, rows)


def teams_of(store: Store, follow: Follow) -> list[FollowedTeam]:
    """From the top of the standings."""
    columns = FOLLOWED_TEAMS.c["entry", "place", "manager", "seated"]
    query = sa.select(*columns).filter_by(**_of(follow)).order_by("place", "entry")
    with store.engine.connect() as connection:
        return [FollowedTeam(*row) for row in connection.execute(query)]


def seat_team(store: Store, follow: Follow, entry: str) -> None:
    seating = FOLLOWED_TEAMS.update().filter_by(**_of(follow), entry=entry).values(seated=True)
    with store.engine.begin() as connection:
        connection.execute(seating)


def drop_team(store: Store, season: str, entry: str) -> None:
    with store.engine.begin() as connection:
        connection.execute(FOLLOWED_TEAMS.delete().filter_by(season=season, entry=entry))
        connection.execute(FOLLOWS.delete().filter_by(kind="team", season=season, name=entry))


def _remove(connection: sa.Connection, follow: Follow) -> None:
    connection.execute(FOLLOWS.delete().filter_by(**_key(follow)))
    connection.execute(FOLLOWED_TEAMS.delete().filter_by(**_of(follow)))


def _key(follow: Follow) -> dict[str, str]:
    return {"kind": follow.kind, "name": follow.name, "season": follow.season}


def _of(follow: Follow) -> dict[str, str]:
    return {"follow": str(follow), "season": follow.season}
