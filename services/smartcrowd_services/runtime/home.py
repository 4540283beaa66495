"""A store, with the means to get work done on it: through the queues, or in this process."""

import time
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING

from smartcrowd.events import reports, runs, steps
from smartcrowd.events.jobs import Job
from smartcrowd.events.reports import StepReport
from smartcrowd.events.tables import State
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.store import open_store
from smartcrowd_services.runtime.assistants import Assistants
from smartcrowd_services.runtime.code import code_version
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.execution import execute

if TYPE_CHECKING:
    from smartcrowd_services.runtime.queues import Queues

SWEEP_SECONDS = 2.0
_POLL_SECONDS = 0.1


class Home:
    def __init__(
        self, config: Config, watch: Callable[[Home, list[StepReport]], None] | None = None
    ) -> None:
        """``watch`` is shown a run's steps, again and again, while the run is waited for."""
        self.config = config
        self.store = open_store(config.home, config.database_url)
        self._watch = watch or (lambda home, progress: None)

    @cached_property
    def queues(self) -> Queues | None:
        if self.config.broker_url is None:
            return None
        from smartcrowd_services.runtime.queues import Queues  # Celery is slow to import.

        return Queues(self.config.broker_url)

    def submit(self, goals: Mapping[str, Job], *, retry: bool = True) -> str:
        """Starts a run, or joins the same one, and gives its id. One that failed is tried again."""
        run = runs.submit(self.store, goals, code_version())
        if retry:
            runs.retry(self.store, run)
        self._advance(run)
        return run

    def retry(self, run: str) -> None:
        runs.retry(self.store, run)
        self._advance(run)

    def wait(self, run: str) -> None:
        """Returns once the run is over. With no broker, this is where its work is done."""
        swept = time.monotonic()
        with closing(Assistants(self.config, run)) as assistants:
            while (found := reports.find_run(self.store, run)) and found.state == State.RUNNING:
                progress = reports.steps_of(self.store, run)
                self._watch(self, progress)
                ready = [step.key for step in progress if step.state == State.READY]
                if ready and not self.queues and self._work_on(ready, assistants):
                    continue
                time.sleep(_POLL_SECONDS)
                # There may be no scheduler, so whoever waits also sweeps.
                if time.monotonic() - swept > SWEEP_SECONDS:
                    self.sweep()
                    swept = time.monotonic()
        self._watch(self, [])

    def output(self, job: Job) -> Digest:
        """Gets one goal done, and gives the digest of its result."""
        goal = getattr(job, "goal", job.stage())
        run = self.submit({goal: job})
        self.wait(run)
        return reports.result_of(self.store, run, goal)

    def result[T](self, job: Job, kind: type[T], *, field: str | None = None) -> T:
        return self.store.artifacts.load(self.output(job), kind, field=field)

    def sweep(self) -> None:
        """Picks up whatever was dropped by a dead process or a lost message."""
        steps.expire_leases(self.store)
        for run in runs.active_runs(self.store):
            self._advance(run)
        overdue = steps.overdue(self.store)
        if overdue and self.queues and (states := self.queues.states()):
            # While a queue holds anything, a step may simply be waiting its turn.
            self.queues.send(message for message in overdue if not states[message.worker].depth)

    def work_off(self) -> None:
        """Does every run's steps in this process."""
        for run in runs.active_runs(self.store):
            self.wait(run)

    def _work_on(self, ready: list[str], assistants: Assistants) -> bool:
        """Sees to steps that no queue will carry, and tells whether one is already dealt with."""
        assistants.call_for(len(set(ready)) - 1)
        execute(self.store, ready[0], self.config.lease)
        return True

    def _advance(self, run: str) -> None:
        messages = runs.advance(self.store, run)
        if messages and self.queues:
            self.queues.send(messages)
