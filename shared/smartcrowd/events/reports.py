"""What runs have done so far, and what they found."""

import json
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from smartcrowd.errors import InputError, MissingInputError, RunError
from smartcrowd.events.tables import OUTCOMES, RUN_STEPS, RUNS, STEPS, STOPPED, State
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.store import Store

_ERRORS = {State.SKIPPED: MissingInputError, State.REFUSED: InputError, State.FAILED: RunError}
_LINKED_STEPS = (
    sa.select(STEPS.c.key, RUN_STEPS.c.goal, *STEPS.c["stage", "worker", "state", "attempts"])
    .add_columns(*STEPS.c["error", "started", "finished"])
    .join(RUN_STEPS)
)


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


@dataclass(frozen=True)
class Result:
    run: str
    output: Digest
    finished: datetime


def find_run(store: Store, run: str) -> RunReport | None:
    if not run.isalnum():  # It may be anything that was typed, and PostgreSQL refuses some text.
        return None
    return next(iter(_runs(store, RUNS.select().filter_by(id=run))), None)


def recent_runs(store: Store, *, limit: int, offset: int = 0) -> list[RunReport]:
    newest_first = RUNS.select().order_by(RUNS.c.submitted.desc(), RUNS.c.id)
    return _runs(store, newest_first.limit(limit).offset(offset))


def steps_of(store: Store, run: str) -> list[StepReport]:
    """In the order of the graph."""
    order = (RUN_STEPS.c.position, RUN_STEPS.c.goal, STEPS.c.key)
    return _steps(store, _LINKED_STEPS.where(RUN_STEPS.c.run == run).order_by(*order))


def all_steps(store: Store) -> list[StepReport]:
    """Each step once, however many runs share it."""
    return list({step.key: step for step in _steps(store, _LINKED_STEPS.distinct())}.values())


def result_of(store: Store, run: str, goal: str) -> Digest:
    """The output of a finished goal's last step. If there is none, the error says why."""
    with store.engine.connect() as connection:
        outcome = connection.execute(OUTCOMES.select().filter_by(run=run, goal=goal)).first()
    if outcome is None:
        if find_run(store, run):
            raise RunError(f"Run {run} has not reached its {goal} yet.")
        raise RunError(f"Run {run} is no longer in the store. Ask again.")
    if outcome.state in _ERRORS:
        raise _ERRORS[outcome.state](outcome.error)
    output: Digest = outcome.output
    return output


def latest_results(store: Store) -> dict[str, Result]:
    """By goal, the good result of the run that was submitted last."""
    query = (
        sa.select(*OUTCOMES.c["goal", "run", "output", "finished"])
        .filter_by(state=State.DONE)
        .join(RUNS)
        .order_by(RUNS.c.submitted)
    )
    with store.engine.connect() as connection:
        return {goal: Result(*result) for goal, *result in connection.execute(query)}


def failures(store: Store, run: str) -> list[str]:
    """Why a run's goals were stopped, each cause once."""
    stopped = sa.select(OUTCOMES.c.error).where(
        OUTCOMES.c.run == run, OUTCOMES.c.state.in_(STOPPED)
    )
    with store.engine.connect() as connection:
        return sorted(set(connection.scalars(stopped)))


def _steps(store: Store, query: sa.Executable) -> list[StepReport]:
    with store.engine.connect() as connection:
        return [StepReport(*row) for row in connection.execute(query)]


def _runs(store: Store, query: sa.Executable) -> list[RunReport]:
    with store.engine.connect() as connection:
        return [
            RunReport(row.id, list(json.loads(row.goals)), row.state, row.submitted, row.finished)
            for row in connection.execute(query)
        ]
