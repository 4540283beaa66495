"""Ballots as members cast them. Each is safe here at once, and joins the ballots table later."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from smartcrowd.store.database import METADATA, Instant, insert_missing
from smartcrowd.store.store import Store

CAST_BALLOTS = sa.Table(
    "cast_ballots",
    METADATA,
    sa.Column("season", sa.Text, primary_key=True),
    sa.Column("round", sa.Text, primary_key=True),
    sa.Column("participant", sa.Text, primary_key=True),
    sa.Column("time", Instant, primary_key=True),
    sa.Column("option", sa.Text, nullable=False),
    # A batch is known by the time at which it was gathered.
    sa.Column("batch", Instant, index=True),
    sa.Column("counted", sa.Boolean, nullable=False, index=True),
)
_C = CAST_BALLOTS.c
_BALLOTS = sa.select(*_C["season", "round", "participant", "time", "option"])


@dataclass(frozen=True)
class Ballot:
    season: str
    round: str
    participant: str
    time: datetime
    option: str


def cast(store: Store, ballot: Ballot) -> None:
    with store.engine.begin() as connection:
        insert_missing(connection, CAST_BALLOTS, [asdict(ballot) | {"counted": False}])


def latest_ballots(store: Store, *, limit: int, offset: int = 0, **matching: str) -> list[Ballot]:
    """The newest first, of those ``matching`` any of season, round and participant."""
    query = _BALLOTS.filter_by(**matching).order_by(_C.time.desc(), _C.participant)
    with store.engine.connect() as connection:
        return [Ballot(*row) for row in connection.execute(query.limit(limit).offset(offset))]


def gather_batch(store: Store, now: datetime, *, pause: timedelta) -> None:
    """Makes a batch of the waiting ballots, unless one is uncounted or younger than ``pause``."""
    other = CAST_BALLOTS.alias()
    uncounted = sa.exists().where(~other.c.counted, other.c.batch.is_not(None))
    recent = sa.exists().where(other.c.batch.between(now - pause, now + pause))
    gathering = CAST_BALLOTS.update().where(_C.batch.is_(None), ~uncounted, ~recent)
    with store.engine.begin() as connection:
        connection.execute(gathering.values(batch=now))


def uncounted_batches(store: Store) -> dict[datetime, list[Ballot]]:
    query = _BALLOTS.add_columns(_C.batch).where(~_C.counted, _C.batch.is_not(None))
    batches: dict[datetime, list[Ballot]] = {}
    with store.engine.connect() as connection:
        for *ballot, batch in connection.execute(query.order_by(_C.time, _C.participant)):
            batches.setdefault(batch, []).append(Ballot(*ballot))
    return batches


def mark_counted(store: Store, batch: datetime) -> None:
    with store.engine.begin() as connection:
        connection.execute(CAST_BALLOTS.update().filter_by(batch=batch).values(counted=True))
