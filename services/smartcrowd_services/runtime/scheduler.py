"""Celery beat, calling the duties itself: the sweep must not depend on the queues that it mends."""

import logging
from typing import Any

from celery import Celery, beat, platforms

from smartcrowd_services.runtime.duties import DUTIES
from smartcrowd_services.runtime.home import Home

log = logging.getLogger(__name__)


def schedule(home: Home) -> None:
    """Keeps the duties until told to stop."""
    duties = {duty.__name__: duty for duty in DUTIES}

    class Direct(beat.Scheduler):  # type: ignore[misc]
        producer = None

        def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
            try:
                duties[entry.task](home)
            except Exception:
                log.exception("duty failed", extra={"duty": entry.task})

    app = Celery("smartcrowd-scheduler", set_as_current=False)
    app.conf.result_expires = None
    app.conf.beat_schedule = {
        name: {"task": name, "schedule": DUTIES[duty]} for name, duty in duties.items()
    }
    # Stopping as if by Ctrl-C hands back any step that is under way.
    platforms.signals["SIGTERM"] = platforms.signals["SIGINT"]
    beat.Service(app, max_interval=1, scheduler_cls=Direct).start()
