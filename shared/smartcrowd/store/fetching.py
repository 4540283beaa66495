"""How fetching stands: one row, which is all that the scheduler needs to read."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime

import sqlalchemy as sa

from smartcrowd.store.database import METADATA, Instant, insert_missing
from smartcrowd.store.store import Store

FETCHING = sa.Table(
    "fetching",
    METADATA,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("due", Instant),
    sa.Column("wanted", Instant),
    sa.Column("behind", sa.Boolean, nullable=False),
    sa.Column("problem", sa.Text),
    sa.Column("failing_since", Instant),
)


@dataclass(frozen=True)
class Fetching:
    #: How many turns have been taken. All who want the next one submit the same job.
    turn: int = 0
    #: When the scheduler should start the next turn. None is at once.
    due: datetime | None = None
    #: When a user last asked for fresh data. What can change is stale if it is older.
    wanted: datetime | None = None
    #: Whether something that is followed has still to be fetched.
    behind: bool = False
    problem: str | None = None
    failing_since: datetime | None = None

    def is_due(self, now: datetime) -> bool:
        return self.due is None or self.due <= now


def read_fetching(store: Store) -> Fetching:
    query = sa.select(*(FETCHING.c[field.name] for field in fields(Fetching)))
    with store.engine.connect() as connection:
        return Fetching(*connection.execute(query).first() or ())


def update_fetching(store: Store, **changes: object) -> None:
    with store.engine.begin() as connection:
        insert_missing(connection, FETCHING, [{"id": 1, **asdict(Fetching())}])
        connection.execute(FETCHING.update().values(changes))
