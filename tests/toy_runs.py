"""Runs whose steps the test does by hand."""

from datetime import timedelta

from smartcrowd.events import reports, runs, steps
from smartcrowd.events.jobs.embedding import CountWords
from smartcrowd.events.tables import State
from smartcrowd.store.catalog import Shard

LONG, OVER = timedelta(hours=1), timedelta(seconds=-1)


def start(store, **goals):
    """Starts a run with one step for each goal, on the named input. Gives its id and their keys."""
    jobs = {goal: CountWords(Shard(name)) for goal, name in goals.items()}
    run = runs.submit(store, jobs, "code")
    runs.advance(store, run)
    return run, *(job.key("code") for job in jobs.values())


def do(store, key, value=None, state=State.DONE, error=None):
    held = steps.claim(store, key, LONG)
    output = store.artifacts.save(value) if state == State.DONE else None
    steps.finish(store, held, state, output=output, error=error)
    return runs.publish(store, key)


def step_of(store, run):
    [step] = reports.steps_of(store, run)
    return step
