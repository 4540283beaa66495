"""Tells whoever is waiting how a run is getting on."""

import sys
import time
from collections import Counter

from smartcrowd.events.reports import StepReport
from smartcrowd.events.tables import PENDING, State
from smartcrowd_services.cli.output import warn
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.upkeep import clean_up_if_due

_QUIET_SECONDS = 1
_CHECK_SECONDS = 5
_CLEAR_LINE = "\r\x1b[K"


def open_home(config: Config | None = None) -> Home:
    home = Home(config or Config.from_environment(), _Progress())
    clean_up_if_due(home)
    return home


class _Progress:
    def __init__(self) -> None:
        self._began = self._checked = time.monotonic()
        self._said: set[str] = set()

    def __call__(self, home: Home, steps: list[StepReport]) -> None:
        """Quick work passes in silence. A terminal gets one changing line, a log one a stage."""
        steps = list({step.key: step for step in steps}.values())
        pending = [step for step in steps if step.state in PENDING]
        if sys.stderr.isatty():
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
        if not pending or time.monotonic() - self._began < _QUIET_SECONDS:
            return
        self._name_absent_workers(home, pending)
        stage = pending[0].stage
        total, left = (Counter(step.stage for step in among)[stage] for among in (steps, pending))
        title = f"{pending[0].worker}: {stage.replace('-', ' ')}"
        if sys.stderr.isatty():
            print(f"{title} ({total - left + 1}/{total})", end="", file=sys.stderr, flush=True)
        else:
            self._say_once(title)

    def _name_absent_workers(self, home: Home, pending: list[StepReport]) -> None:
        if home.queues is None or time.monotonic() - self._checked < _CHECK_SECONDS:
            return
        self._checked = time.monotonic()
        states = home.queues.states()
        if states is None:
            self._say_once("Waiting: Redis cannot be reached at SMARTCROWD_BROKER_URL.")
            return
        for worker in {step.worker for step in pending if step.state == State.READY}:
            if not states[worker].attended:
                self._say_once(
                    f"Waiting: the {worker} queue has no worker. "
                    f"Start one with `smartcrowd worker {worker}`."
                )

    def _say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            warn(line)
