"""A step's life: claimed under a lease, then settled, or given up after a few attempts."""

import json
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from smartcrowd.events.jobs import Job
from smartcrowd.events.tables import STEPS, State
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.codec import decode
from smartcrowd.store.database import sole_writer
from smartcrowd.store.store import Store

MAX_ATTEMPTS = 3
#: How long a step may sit unclaimed before its message is suspected lost.
PATIENCE = timedelta(seconds=3)


@dataclass(frozen=True)
class Message:
    """All that travels through a queue."""

    worker: str
    key: str


@dataclass(frozen=True)
class Claim:
    key: str
    stage: str
    holder: str
    attempt: int
    encoded_job: str

    def job(self) -> Job:
        job: Job = decode(json.loads(self.encoded_job))
        return job


def claim(store: Store, key: str, lease: timedelta) -> Claim | None:
    """Takes a ready step. Of any number of callers, one succeeds; so duplicates are harmless."""
    now, holder = datetime.now(UTC), secrets.token_hex(8)
    take = (
        STEPS.update()
        .filter_by(key=key, state=State.READY)
        .values(state=State.RUNNING, attempts=STEPS.c.attempts + 1, holder=holder)
        .values(started=now, finished=None, due=now + lease)
        .returning(STEPS.c.stage, STEPS.c.attempts, STEPS.c.job)
    )
    with store.engine.begin() as connection:
        row = connection.execute(take).first()
    return Claim(key, row.stage, holder, row.attempts, row.job) if row else None


def renew(store: Store, held: Claim, lease: timedelta) -> None:
    """Extends a lease. Even one that has run out stands, until another worker claims the step."""
    _update(store, held, state=State.RUNNING, due=datetime.now(UTC) + lease)


def finish(
    store: Store,
    held: Claim,
    state: State,
    *,
    output: Digest | None = None,
    error: str | None = None,
) -> None:
    """Records an attempt's end. A failure with attempts to spare is left to the sweep."""
    now = datetime.now(UTC)
    ending = {"holder": None, "error": error and storable(error)}
    if state == State.FAILED and held.attempt < MAX_ATTEMPTS:
        _update(store, held, state=State.READY, due=now + PATIENCE * held.attempt, **ending)
    else:
        _update(store, held, state=state, output=output, finished=now, due=None, **ending)


def release(store: Store, held: Claim) -> None:
    """Hands back an interrupted step, without counting the attempt."""
    now = datetime.now(UTC)
    _update(store, held, state=State.READY, holder=None, attempts=held.attempt - 1, due=now)


def storable(error: str) -> str:
    """An error may quote a file, with characters that a database refuses."""
    return error.replace("\0", "\\0").encode(errors="backslashreplace").decode()


def expire_leases(store: Store) -> None:
    """Readies the steps whose workers went silent, or fails those that have done so too often."""
    now = datetime.now(UTC)
    silent = STEPS.update().where(STEPS.c.state == State.RUNNING, STEPS.c.due < now)
    cause = f"Its worker died each of {MAX_ATTEMPTS} times. It may have run out of memory."
    with sole_writer(store.engine) as connection:
        connection.execute(
            silent.where(STEPS.c.attempts >= MAX_ATTEMPTS).values(
                state=State.FAILED, holder=None, error=cause, finished=now, due=None
            )
        )
        connection.execute(silent.values(state=State.READY))


def overdue(store: Store) -> list[Message]:
    """The ready steps that nobody has claimed in good time."""
    query = sa.select(STEPS.c.worker, STEPS.c.key).where(
        STEPS.c.state == State.READY, STEPS.c.due <= datetime.now(UTC)
    )
    with store.engine.connect() as connection:
        return [Message(*row) for row in connection.execute(query)]


def _update(store: Store, held: Claim, **values: object) -> None:
    still_held = STEPS.update().filter_by(key=held.key, holder=held.holder)
    with store.engine.begin() as connection:
        connection.execute(still_held.values(**values))
