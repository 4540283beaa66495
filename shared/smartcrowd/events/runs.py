"""A run works towards some goals, readying each stage once the events it waits for are out."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from smartcrowd.events.agenda import Agenda
from smartcrowd.events.graph import STAGES, SURVEYED
from smartcrowd.events.jobs import Job
from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.events.planning import Planner
from smartcrowd.events.steps import PATIENCE, Message
from smartcrowd.events.tables import PENDING, RUN_STEPS, RUNS, SETTLED, STEPS, STOPPED, State
from smartcrowd.store.artifacts import fingerprint
from smartcrowd.store.codec import decode, encode
from smartcrowd.store.database import insert_missing
from smartcrowd.store.store import Store

_OPENING = 0
_Step = sa.Row[*tuple[Any, ...]]


def submit(store: Store, goals: Mapping[str, Job], code: str) -> str:
    """Records a run, unless the same one exists, and gives its id. `advance` sets it going."""
    text = json.dumps({goal: encode(job) for goal, job in goals.items()})
    run = fingerprint(code + text)[:16]
    with store.engine.connect() as connection:
        if connection.scalar(sa.select(RUNS.c.id).filter_by(id=run)):
            return run
    row = {"id": run, "code": code, "goals": text, "submitted": datetime.now(UTC)}
    with store.engine.begin() as connection:
        insert_missing(connection, RUNS, [row | {"state": State.RUNNING}])
    return run


def advance(store: Store, run: str) -> list[Message]:
    """Readies whatever can now be done, and gives the messages to send. Safe to repeat."""
    with store.engine.connect() as connection:
        row = connection.execute(RUNS.select().filter_by(id=run, state=State.RUNNING)).first()
    if row is None:
        return []
    steps = [
        step
        for goal, opening in json.loads(row.goals).items()
        for step in _advance_goal(store, run, row.code, goal, decode(opening))
    ]
    if not any(step.state in PENDING for step in steps):
        state = State.FAILED if any(step.state in STOPPED for step in steps) else State.DONE
        with store.engine.begin() as connection:
            ending = RUNS.update().filter_by(id=run, state=State.RUNNING)
            connection.execute(ending.values(state=state, finished=datetime.now(UTC)))
    return _unsent(store, run)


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
        if connection.scalar(sa.select(RUNS.c.state).filter_by(id=run)) != State.FAILED:
            return
    with store.engine.begin() as connection:
        _reset_stopped(connection, run)
        connection.execute(
            RUNS.update().filter_by(id=run).values(state=State.RUNNING, finished=None)
        )


def active_runs(store: Store) -> list[str]:
    query = sa.select(RUNS.c.id).filter_by(state=State.RUNNING).order_by(RUNS.c.submitted)
    with store.engine.connect() as connection:
        return list(connection.scalars(query))


def _advance_goal(store: Store, run: str, code: str, goal: str, opening: Job) -> list[_Step]:
    planned = _steps_by_position(store, run, goal)
    if not planned:
        planned[_OPENING] = _add_steps(store, run, code, goal, _OPENING, [opening])
    [first] = planned[_OPENING]
    if not isinstance(opening, Survey) or first.state != State.DONE:
        return [first]

    outputs = {step.key: step.output for steps in planned.values() for step in steps}
    agenda = store.artifacts.load(first.output, Agenda)
    planner = Planner(opening, agenda, lambda job: outputs.get(job.key(code)))
    published = set(SURVEYED)
    for position, stage in enumerate(STAGES, _OPENING + 1):
        if position not in planned and published.issuperset(stage.after):
            planned[position] = _add_steps(store, run, code, goal, position, stage.plan(planner))
            outputs |= {step.key: step.output for step in planned[position]}
        if position in planned and all(step.state in SETTLED for step in planned[position]):
            published.add(stage.publishes)
    return [step for steps in planned.values() for step in steps]


def _steps_by_position(store: Store, run: str, goal: str) -> dict[int, list[_Step]]:
    query = (
        sa.select(RUN_STEPS.c.position, STEPS.c.key, STEPS.c.state, STEPS.c.output)
        .join(STEPS)
        .where(RUN_STEPS.c.run == run, RUN_STEPS.c.goal == goal)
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
    # In order of key, so that two runs which add the same steps cannot deadlock.
    keys = sorted(by_key)
    steps = [
        {"key": key, "stage": job.stage(), "worker": job.worker, "job": job.encoded()}
        | {"state": State.READY, "attempts": 0}
        for key, job in ((key, by_key[key]) for key in keys)
    ]
    links = [{"run": run, "goal": goal, "key": key, "position": position} for key in keys]
    with store.engine.begin() as connection:
        insert_missing(connection, STEPS, steps)
        insert_missing(connection, RUN_STEPS, links)
        _reset_stopped(connection, run, goal=goal, position=position)
    return _steps_by_position(store, run, goal)[position]


def _reset_stopped(connection: sa.Connection, run: str, **among: object) -> None:
    keys = sa.select(RUN_STEPS.c.key).filter_by(run=run, **among)
    connection.execute(
        STEPS.update()
        .where(STEPS.c.state.in_(STOPPED), STEPS.c.key.in_(keys))
        .values(state=State.READY, attempts=0, error=None, finished=None, due=None)
    )


def _unsent(store: Store, run: str) -> list[Message]:
    """Marks the run's new steps as sent. If sending fails, the sweep finds them overdue."""
    keys = sa.select(RUN_STEPS.c.key).filter_by(run=run)
    mark = (
        STEPS.update()
        .where(STEPS.c.state == State.READY, STEPS.c.due.is_(None), STEPS.c.key.in_(keys))
        .values(due=datetime.now(UTC) + PATIENCE)
        .returning(STEPS.c.worker, STEPS.c.key)
    )
    with store.engine.begin() as connection:
        return [Message(*row) for row in connection.execute(mark)]
