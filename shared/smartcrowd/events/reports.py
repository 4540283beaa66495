"""What runs have done so far, and what they found."""

import json
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from smartcrowd.errors import InputError, MissingInputError, RunError
from smartcrowd.events.tables import RUN_STEPS, RUNS, STEPS, State
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.store import Store


@dataclass(frozen=True)
class RunReport:
    id: str
    goals: list[str]
    state: str
    submitted: datetime
    finished: datetime | None


@dataclass(frozen=True)
class StepReport:
    key: str
    goal: str
    stage: str
    worker: str
    state: str
    attempts: int
    error: str | None
    started: datetime | None
    finished: datetime | None


def find_run(store: Store, run: str) -> RunReport | None:
    return next(iter(_runs(store, RUNS.select().filter_by(id=run))), None)


def recent_runs(store: Store, *, limit: int, offset: int = 0) -> list[RunReport]:
    newest_first = RUNS.select().order_by(RUNS.c.submitted.desc(), RUNS.c.id)
    return _runs(store, newest_first.limit(limit).offset(offset))


def steps_of(store: Store, run: str) -> list[StepReport]:
    """In the order of the graph."""
    query = (
        sa.select(STEPS.c.key, RUN_STEPS.c.goal, *STEPS.c["stage", "worker", "state", "attempts"])
        .add_columns(*STEPS.c["error", "started", "finished"])
        .join(RUN_STEPS)
        .where(RUN_STEPS.c.run == run)
        .order_by(RUN_STEPS.c.position, RUN_STEPS.c.goal, STEPS.c.key)
    )
    with store.engine.connect() as connection:
        return [StepReport(*row) for row in connection.execute(query)]


def result_of(store: Store, run: str, goal: str) -> Digest:
    """The output of a finished goal's last step. If there is none, the error says why."""
    query = (
        sa.select(*STEPS.c["stage", "state", "output", "error"])
        .join(RUN_STEPS)
        .where(RUN_STEPS.c.run == run, RUN_STEPS.c.goal == goal)
        .order_by(RUN_STEPS.c.position)
    )
    with store.engine.connect() as connection:
        steps = connection.execute(query).all()
    if not steps:
        raise RunError(f"Run {run} is no longer in the store. Ask again.")
    for step in steps:
        if step.state == State.REFUSED:
            raise InputError(step.error)
        if step.state == State.FAILED:
            raise RunError(f"The {step.stage} step of run {run} failed. {step.error}")
    if steps[-1].state == State.SKIPPED:
        raise MissingInputError(steps[-1].error)
    output: Digest = steps[-1].output
    return output


def _runs(store: Store, query: sa.Executable) -> list[RunReport]:
    with store.engine.connect() as connection:
        return [
            RunReport(row.id, list(json.loads(row.goals)), row.state, row.submitted, row.finished)
            for row in connection.execute(query)
        ]
