"""How fetching stands: one row, which is all that the scheduler needs to read."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime

import sqlalchemy as sa

from smartcrowd.store.catalog import REVISIONS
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
#: Begins the cause of a change that bears on the advice, but on no week that has been scored.
ROUTINE = "routine-"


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
    _apply(store, FETCHING.update().values(changes))


def end_turn(store: Store, turn: int, **changes: object) -> None:
    """Only the first to end a turn is heard, so a worker that wakes up late undoes nothing."""
    _apply(store, FETCHING.update().filter_by(turn=turn).values(turn=turn + 1, **changes))


def revisions(store: Store) -> tuple[int, int]:
    """The number of the tables' last change that was not routine, and of their last change."""
    last = sa.select(sa.func.coalesce(sa.func.max(REVISIONS.c.number), 0))
    notable = last.where(*(~REVISIONS.c.cause.startswith(kind) for kind in (ROUTINE, "ballots-")))
    with store.engine.connect() as connection:
        return connection.execute(notable).scalar_one(), connection.execute(last).scalar_one()


def _apply(store: Store, update: sa.Update) -> None:
    with store.engine.begin() as connection:
        insert_missing(connection, FETCHING, [{"id": 1, **asdict(Fetching())}])
        connection.execute(update)
