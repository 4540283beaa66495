"""Removes runs, steps and files that nothing needs."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from smartcrowd.errors import RunError
from smartcrowd.events.reports import latest_results
from smartcrowd.events.tables import RUN_STEPS, RUNS, STEPS, State
from smartcrowd.store.artifacts import Digest, digests_in
from smartcrowd.store.catalog import change_catalog, read_catalog
from smartcrowd.store.database import sole_writer
from smartcrowd.store.store import Store

#: A file is written before anything refers to it, so nothing younger than this is touched.
GRACE = timedelta(hours=1)
#: Every ballot makes a run, so age alone would not bound a busy home.
MOST_RUNS = 200


@dataclass(frozen=True)
class Removed:
    runs: int
    steps: int
    bytes: int


def remove_unused(
    store: Store, *, keep: timedelta, abandoned: bool = False, now: datetime | None = None
) -> Removed:
    """Removes finished runs that nobody has asked for within ``keep``, and what only they needed.

    The latest good result of each goal stays. If no worker would ever take up an unfinished run
    of that age, ``abandoned`` removes those too.
    """
    now = now or datetime.now(UTC)
    newest = sa.select(RUNS.c.id).order_by(RUNS.c.asked.desc()).limit(MOST_RUNS).correlate(None)
    stale = RUNS.c.asked < now - keep
    unwanted = (RUNS.c.state != State.RUNNING) & (stale | RUNS.c.id.not_in(newest))
    if abandoned:
        unwanted |= stale & RUNS.c.id.not_in(
            sa.select(RUN_STEPS.c.run).join(STEPS).where(STEPS.c.due > now)
        )
    latest = {result.run for result in latest_results(store).values()}
    runs, steps = _drop(store, unwanted & (RUNS.c.asked < now - GRACE) & RUNS.c.id.not_in(latest))

    # However long a step takes, it keeps what it has written so far.
    working = sa.select(sa.func.min(STEPS.c.started)).filter_by(state=State.RUNNING)
    with store.engine.connect() as connection:
        settled = min(connection.scalar(working) or now, now) - GRACE
    return Removed(runs, steps, store.artifacts.remove_unless(_needed(store), older_than=settled))


def purge_derived(store: Store, *, keep_run: str | None) -> Removed:
    """Leaves only the catalog's files and one run, so that erased rows survive nowhere else.

    A step of that run may call this. `runs.runs_of` tells it which run it is in.
    """
    began = datetime.now(UTC)
    runs, steps = _drop(store, RUNS.c.id.is_distinct_from(keep_run))
    # A change that is under way is about to lose its new parts. This makes it write them again.
    change_catalog(store, f"purge-{secrets.token_hex(16)}", lambda catalog: catalog)
    freed = store.artifacts.remove_unless(_needed(store, inputs=False), older_than=began)
    if store.engine.dialect.name == "sqlite":
        with store.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return Removed(runs, steps, freed)


def _drop(store: Store, unwanted: sa.ColumnElement[bool]) -> tuple[int, int]:
    unlinked = ~sa.exists().where(RUN_STEPS.c.key == STEPS.c.key)
    with sole_writer(store.engine) as connection:
        runs = connection.execute(RUNS.delete().where(unwanted)).rowcount
        return runs, connection.execute(STEPS.delete().where(unlinked)).rowcount


def _needed(store: Store, *, inputs: bool = True) -> set[Digest]:
    """A run that is done has no more use for its inputs, such as a user's staged files."""
    with store.engine.connect() as connection:
        unfinished = sa.select(RUNS.c.goals).where(RUNS.c.state != State.DONE)
        pinned = connection.scalars(unfinished).all() if inputs else []
        outputs = set(connection.scalars(sa.select(STEPS.c.output).filter_by(state=State.DONE)))
    needed = outputs.union(*map(digests_in, pinned))
    for output in outputs:
        with suppress(RunError):
            needed |= store.artifacts.references(output)
    return needed | {part.digest for part in read_catalog(store).parts}
