"""Which files make up each table now.

A table is a set of immutable parts. A change writes new parts and swaps them in at once, so a run
that has noted the old ones is undisturbed, and a change that is cut short leaves no trace.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime

import sqlalchemy as sa

from smartcrowd.errors import InputError
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.database import METADATA, Instant, sole_writer
from smartcrowd.store.store import Store
from smartcrowd.tables.ordering import natural_key

PARTS = sa.Table(
    "parts",
    METADATA,
    sa.Column("table", sa.Text, primary_key=True),
    sa.Column("bucket", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("rows", sa.Integer, nullable=False),
    sa.Column("first", Instant),
    sa.Column("last", Instant),
)
REVISIONS = sa.Table(
    "revisions",
    METADATA,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("cause", sa.Text, nullable=False, unique=True),
)

#: What belongs to no one season. ``examples`` are the posts that the classifiers learn from.
SHARED = ("posts", "history", "aliases", "examples")
#: How a user names the season of rows that have none.
UNNAMED_SEASON = "none"
_CAUSES_REMEMBERED = 100_000


@dataclass(frozen=True)
class Part:
    """One Parquet file. Its bucket is a season, or for posts the Monday of their week."""

    table: str
    bucket: str
    number: int
    digest: Digest
    rows: int
    #: The range of its ``time`` column, if it has one.
    first: datetime | None = None
    last: datetime | None = None


@dataclass(frozen=True)
class Shard:
    """One part of the posts. If ``before`` is set, its later posts were not yet known."""

    part: Digest
    before: datetime | None = None


@dataclass(frozen=True)
class Catalog:
    parts: tuple[Part, ...]

    def of(self, table: str, bucket: str | None = None) -> list[Part]:
        return [
            part for part in self.parts if part.table == table and bucket in (None, part.bucket)
        ]

    def rows(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for part in self.parts:
            counts[part.table] += part.rows
        return dict(counts)

    def seasons(self) -> list[str]:
        """From the earliest. Rows that name no season are in the season ``""``."""
        named = {part.bucket for part in self.parts if part.table not in SHARED}
        return sorted(named, key=natural_key)

    def season(self, name: str | None = None) -> str:
        """The stored season that a user means, by default the latest."""
        seasons = self.seasons()
        if name is None:
            return seasons[-1] if seasons else ""
        for spelling in (name, name.replace("/", "-"), "" if name == UNNAMED_SEASON else name):
            if spelling in seasons:
                return spelling
        stored = ", ".join(season or UNNAMED_SEASON for season in seasons) or "no season yet"
        raise InputError(f"There is no season {name!r}. The store has {stored}.")

    def replacing(self, table: str, bucket: str, parts: list[Part]) -> Catalog:
        kept = [part for part in self.parts if (part.table, part.bucket) != (table, bucket)]
        return Catalog((*kept, *parts))

    def within(self, season: str) -> Catalog:
        """Only what a computation on one season can read."""
        return Catalog(tuple(p for p in self.parts if p.table in SHARED or p.bucket == season))


def read_catalog(store: Store) -> Catalog:
    with store.engine.connect() as connection:
        parts = [Part(*row) for row in connection.execute(PARTS.select())]
    return Catalog(tuple(sorted(parts, key=lambda part: (part.table, part.bucket, part.number))))


def change_catalog(store: Store, cause: str, change: Callable[[Catalog], Catalog]) -> None:
    """Applies a change at most once for each ``cause``.

    No lock is held while ``change`` works. If another change lands first, it is asked again.
    """
    while True:
        with store.engine.connect() as connection:
            revision = _revision(connection)
            if connection.scalar(sa.select(REVISIONS.c.number).filter_by(cause=cause)):
                return
        before = read_catalog(store)
        after = change(before)
        # Whoever has just read the catalog may still want the old parts, so they age from now.
        for part in set(before.parts) - set(after.parts):
            store.artifacts.renew(part.digest)
        with sole_writer(store.engine) as connection:
            if _revision(connection) == revision:
                connection.execute(REVISIONS.insert().values(number=revision + 1, cause=cause))
                forgotten = REVISIONS.c.number <= revision - _CAUSES_REMEMBERED
                connection.execute(REVISIONS.delete().where(forgotten))
                _swap(connection, set(before.parts), set(after.parts))
                return


def _revision(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.max(REVISIONS.c.number))) or 0


def _swap(connection: sa.Connection, before: set[Part], after: set[Part]) -> None:
    for part in before - after:
        connection.execute(
            PARTS.delete().filter_by(table=part.table, bucket=part.bucket, number=part.number)
        )
    if added := after - before:
        connection.execute(PARTS.insert(), [asdict(part) for part in added])
