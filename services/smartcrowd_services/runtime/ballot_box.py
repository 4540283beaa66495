"""Moves cast ballots into the ballots table in batches, so a rush causes few recomputations."""

import io
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import polars as pl

from smartcrowd.events import reports
from smartcrowd.events.jobs import Job, StagedFile
from smartcrowd.events.jobs.ingestion import ImportFiles
from smartcrowd.events.tables import State
from smartcrowd.store import cast_ballots
from smartcrowd.store.cast_ballots import Ballot
from smartcrowd.store.catalog import UNNAMED_SEASON, Catalog
from smartcrowd.store.store import Store
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.questions import Questions

#: The least time between batches, however many processes are counting.
BATCH_PAUSE = timedelta(seconds=4)


def count_ballots(home: Home) -> None:
    """Takes each batch a step further, and never waits. Any number may do so at once."""
    store = home.store
    for batch, ballots in cast_ballots.uncounted_batches(store).items():
        run = reports.find_run(store, _submit(home, batch, ballots))
        if run and run.state == State.DONE:
            home.submit({"advice": Questions(store).advice()})
            cast_ballots.mark_counted(store, batch)
    cast_ballots.gather_batch(store, now := datetime.now(UTC), pause=BATCH_PAUSE)
    if gathered := cast_ballots.uncounted_batches(store).get(now):
        _submit(home, now, gathered)
    if goals := blind_goals(store):
        home.submit(goals, retry=False)


def blind_goals(store: Store) -> dict[str, Job]:
    """The open round's advice and crowd without any ballot, for those who have yet to vote."""
    questions = Questions(store)
    if not questions.catalog.of("ballots"):
        return {}
    questions.catalog = without_ballots(questions.catalog)
    round_id = questions.calendar.open_round(now := clock.now())
    deadline = questions.calendar.deadline(round_id) if round_id else None
    if deadline is None or deadline <= now:
        return {}
    return {"advice": questions.advice(), "crowd": questions.crowd()}


def without_ballots(catalog: Catalog) -> Catalog:
    return Catalog(tuple(part for part in catalog.parts if part.table != "ballots"))


def _submit(home: Home, batch: datetime, ballots: list[Ballot]) -> str:
    """The same batch always makes the same run, so it is stored once."""
    buffer = io.BytesIO()
    pl.DataFrame(map(asdict, ballots)).write_parquet(buffer)
    buffer.seek(0)
    file = StagedFile("ballots.parquet", home.store.artifacts.put(buffer))
    job = ImportFiles((file,), f"ballots-{batch.isoformat()}", "ballots", UNNAMED_SEASON)
    return home.submit({"ballots": job})
