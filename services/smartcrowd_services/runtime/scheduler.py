"""Celery beat, calling the duties itself: the sweep must not depend on the queues that it mends."""

import logging
import signal
from multiprocessing.process import BaseProcess
from typing import Any

from celery import Celery, beat
from sqlalchemy.exc import DBAPIError

from smartcrowd.events.runs import active_runs
from smartcrowd.store.database import explain
from smartcrowd_services.runtime.assistants import Assistants, start_assistant
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.duties import DUTIES
from smartcrowd_services.runtime.health import note_pulse
from smartcrowd_services.runtime.home import Home

log = logging.getLogger(__name__)


def schedule(config: Config) -> None:
    """Keeps the duties until told to stop."""
    home = _DelegatingHome(config)
    duties = {duty.__name__: duty for duty in DUTIES}

    class Direct(beat.Scheduler):  # type: ignore[misc]
        producer = None

        def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
            try:
                duties[entry.task](home)
                note_pulse(config)
            except DBAPIError as error:
                log.warning(explain(error), extra={"duty": entry.task})
            except Exception:
                log.exception("duty failed", extra={"duty": entry.task})

    app = Celery("smartcrowd-scheduler", set_as_current=False)
    app.conf.result_expires = None
    app.conf.beat_schedule = {
        name: {"task": name, "schedule": DUTIES[duty]} for name, duty in duties.items()
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    beat.Service(app, max_interval=1, scheduler_cls=Direct).start()


class _DelegatingHome(Home):
    """With no broker, leaves steps to a child, which may die or take long and delay no duty."""

    _child: BaseProcess | None = None

    def work_off(self) -> None:
        if not (self._child and self._child.is_alive()) and active_runs(self.store):
            self._child = start_assistant(self.config)

    def _work_on(self, ready: list[str], assistants: Assistants) -> bool:
        self.work_off()
        return False
