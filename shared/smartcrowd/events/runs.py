"""A run works towards some goals, readying each stage once the events it waits for are out."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from smartcrowd.events.agenda import Agenda
from smartcrowd.events.graph import STAGES, SURVEYED
from smartcrowd.events.jobs import Job
from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.events.planning import Planner
from smartcrowd.events.steps import PATIENCE, Message, storable
from smartcrowd.events.tables import (
    OUTCOMES,
    PENDING,
    RUN_STEPS,
    RUNS,
    SETTLED,
    STEPS,
    STOPPED,
    State,
)
from smartcrowd.store.artifacts import fingerprint
from smartcrowd.store.codec import Json, decode, encode
from smartcrowd.store.database import insert_missing, sole_writer
from smartcrowd.store.store import Store

_OPENING = 0
_ASKED_PRECISION = timedelta(minutes=1)
_Step = sa.Row[*tuple[Any, ...]]
_Outcome = dict[str, str | None]

log = logging.getLogger(__name__)


def submit(store: Store, goals: Mapping[str, Job], code: str) -> str:
    """Records a run, unless the same one exists, and gives its id. `advance` sets it going."""
    text = json.dumps({goal: encode(job) for goal, job in goals.items()})
    run, now = fingerprint(code + text)[:16], datetime.now(UTC)
    with store.engine.connect() as connection:
        asked = connection.scalar(sa.select(RUNS.c.asked).filter_by(id=run))
    if asked is None or now - asked > _ASKED_PRECISION:
        row = {"id": run, "code": code, "goals": text, "submitted": now, "state": State.RUNNING}
        with sole_writer(store.engine) as connection:
            insert_missing(connection, RUNS, [row])
            connection.execute(RUNS.update().filter_by(id=run).values(asked=now))
    return run


def advance(store: Store, run: str) -> list[Message]:
    """Readies whatever can now be done, and gives the messages to send. Safe to repeat."""
    with store.engine.connect() as connection:
        row = connection.execute(RUNS.select().filter_by(id=run, state=State.RUNNING)).first()
        if row is None:
            return []
        ended = set(connection.scalars(sa.select(OUTCOMES.c.goal).filter_by(run=run)))
    goals = json.loads(row.goals)
    outcomes = {
        goal: outcome
        for goal, opening in goals.items()
        if goal not in ended and (outcome := _pursue(store, run, row.code, goal, opening))
    }
    with sole_writer(store.engine) as connection:
        if not _has_state(connection, run, State.RUNNING):
            return []
        _record(connection, run, outcomes, len(goals))
        return _unsent(connection, run)


def publish(store: Store, key: str) -> list[Message]:
    """Advances each run in which this step, now committed, was the last of its stage."""
    mine, sibling = RUN_STEPS.alias(), RUN_STEPS.alias()
    siblings_pending = (
        sa.exists()
        .where(*(sibling.c[name] == mine.c[name] for name in ("run", "goal", "position")))
        .where(STEPS.c.key == sibling.c.key, STEPS.c.state.in_(PENDING))
    )
    query = sa.select(mine.c.run).where(mine.c.key == key, ~siblings_pending).distinct()
    with store.engine.connect() as connection:
        runs = connection.scalars(query).all()
    return [message for run in runs for message in advance(store, run)]


def retry(store: Store, run: str) -> None:
    """Gives a failed run's stopped steps a fresh set of attempts."""
    with store.engine.connect() as connection:
        if not _has_state(connection, run, State.FAILED):
            return
    with sole_writer(store.engine) as connection:
        _reset_stopped(connection, run)
        connection.execute(
            OUTCOMES.delete().where(OUTCOMES.c.run == run, OUTCOMES.c.state.in_(STOPPED))
        )
        connection.execute(
            RUNS.update().filter_by(id=run).values(state=State.RUNNING, finished=None)
        )


def active_runs(store: Store) -> list[str]:
    query = sa.select(RUNS.c.id).filter_by(state=State.RUNNING).order_by(RUNS.c.submitted)
    with store.engine.connect() as connection:
        return list(connection.scalars(query))


def runs_of(store: Store, key: str) -> list[str]:
    """The unfinished runs that share this step."""
    query = sa.select(RUNS.c.id).filter_by(state=State.RUNNING).join(RUN_STEPS).filter_by(key=key)
    with store.engine.connect() as connection:
        return sorted(set(connection.scalars(query)))


def _has_state(connection: sa.Connection, run: str, state: State) -> bool:
    return bool(connection.scalar(sa.select(RUNS.c.state).filter_by(id=run)) == state)


def _pursue(store: Store, run: str, code: str, goal: str, opening: Json) -> _Outcome | None:
    """Takes a goal as far as it can go now, and gives its outcome if that is the end."""
    try:
        steps = _advance_goal(store, run, code, goal, decode(opening))
    except sa.exc.SQLAlchemyError:
        raise
    # Such as a run left by an earlier release. It must not hold up the sweep for ever.
    except Exception as crash:
        log.exception("planning crashed", extra={"run": run, "goal": goal})
        error = storable(f"Run {run} could not be planned. {type(crash).__name__}: {crash}")
        return {"state": State.FAILED, "output": None, "error": error}
    if not steps or any(step.state in PENDING for step in steps):
        return None
    last = next((step for step in steps if step.state in STOPPED), steps[-1])
    error = last.error
    if last.state == State.FAILED:
        error = f"The {last.stage} step of run {run} failed. {error}"
    return {"state": last.state, "output": last.output, "error": error}


def _record(connection: sa.Connection, run: str, outcomes: dict[str, _Outcome], goals: int) -> None:
    """Ends the run too, once all of its goals have ended."""
    now = datetime.now(UTC)
    rows = [{"run": run, "goal": goal, "finished": now, **how} for goal, how in outcomes.items()]
    insert_missing(connection, OUTCOMES, rows)
    states = connection.scalars(sa.select(OUTCOMES.c.state).filter_by(run=run)).all()
    if len(states) == goals:
        state = State.FAILED if set(states) & set(STOPPED) else State.DONE
        connection.execute(RUNS.update().filter_by(id=run).values(state=state, finished=now))


def _advance_goal(store: Store, run: str, code: str, goal: str, opening: Job) -> list[_Step]:
    planned = _steps_by_position(store, run, goal)
    if not planned:
        planned[_OPENING] = _add_steps(store, run, code, goal, _OPENING, [opening])
    opened = planned[_OPENING]
    if not isinstance(opening, Survey) or [step.state for step in opened] != [State.DONE]:
        return opened

    outputs = {step.key: step.output for steps in planned.values() for step in steps}
    agenda = store.artifacts.load(opened[0].output, Agenda)
    planner = Planner(opening, agenda, lambda job: outputs.get(job.key(code)))
    published = set(SURVEYED)
    for position, stage in enumerate(STAGES, _OPENING + 1):
        if position not in planned and published.issuperset(stage.after):
            planned[position] = _add_steps(store, run, code, goal, position, stage.plan(planner))
            outputs |= {step.key: step.output for step in planned[position]}
        if position in planned and all(step.state in SETTLED for step in planned[position]):
            published.add(stage.publishes)
    return [step for position in sorted(planned) for step in planned[position]]


def _steps_by_position(store: Store, run: str, goal: str) -> dict[int, list[_Step]]:
    query = (
        sa.select(RUN_STEPS.c.position, *STEPS.c["key", "stage", "state", "output", "error"])
        .join(STEPS)
        .where(RUN_STEPS.c.run == run, RUN_STEPS.c.goal == goal)
        .order_by(STEPS.c.key)
    )
    planned = defaultdict(list)
    with store.engine.connect() as connection:
        for step in connection.execute(query):
            planned[step.position].append(step)
    return dict(planned)


def _add_steps(
    store: Store, run: str, code: str, goal: str, position: int, jobs: Iterable[Job]
) -> list[_Step]:
    """Ties steps to a run. A step that some run has already done is shared, not repeated."""
    by_key = {job.key(code): job for job in jobs}
    if not by_key:
        return []
    steps = [
        {"key": key, "stage": job.stage(), "worker": job.worker, "job": job.encoded()}
        | {"state": State.READY, "attempts": 0}
        for key, job in by_key.items()
    ]
    links = [{"run": run, "goal": goal, "key": key, "position": position} for key in by_key]
    stage = sa.select(RUN_STEPS.c.key).filter_by(run=run, goal=goal, position=position)
    with sole_writer(store.engine) as connection:
        # Another process may have planned this stage first, or dropped the run.
        if _has_state(connection, run, State.RUNNING) and not connection.scalar(stage.limit(1)):
            insert_missing(connection, STEPS, steps)
            insert_missing(connection, RUN_STEPS, links)
            _reset_stopped(connection, run, goal=goal, position=position)
    return _steps_by_position(store, run, goal).get(position, [])


def _reset_stopped(connection: sa.Connection, run: str, **among: object) -> None:
    keys = sa.select(RUN_STEPS.c.key).filter_by(run=run, **among)
    connection.execute(
        STEPS.update()
        .where(STEPS.c.state.in_(STOPPED), STEPS.c.key.in_(keys))
        .values(state=State.READY, attempts=0, error=None, finished=None, due=None)
    )


def _unsent(connection: sa.Connection, run: str) -> list[Message]:
    """Marks the run's new steps as sent. If sending fails, the sweep finds them overdue."""
    keys = sa.select(RUN_STEPS.c.key).filter_by(run=run)
    mark = (
        STEPS.update()
        .where(STEPS.c.state == State.READY, STEPS.c.due.is_(None), STEPS.c.key.in_(keys))
        .values(due=datetime.now(UTC) + PATIENCE)
        .returning(STEPS.c.worker, STEPS.c.key)
    )
    return [Message(*row) for row in connection.execute(mark)]
