"""With no broker, further processes that take a run's steps from the store, to use more cores."""

import logging
import multiprocessing
import signal
import time
from dataclasses import replace
from multiprocessing.process import BaseProcess

from sqlalchemy.exc import DBAPIError

from smartcrowd.store.database import explain
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.logs import log_as_json

#: An assistant takes about this long to start, so a shorter run is over before it could help.
_WORTHWHILE_SECONDS = 0.7

log = logging.getLogger(__name__)


class Assistants:
    """The help that one waiting process calls in for one run."""

    def __init__(self, config: Config, run: str) -> None:
        self._config = config
        self._run = run
        self._began = time.monotonic()
        self._called: list[BaseProcess] = []

    def call_for(self, spare_steps: int) -> None:
        if time.monotonic() - self._began > _WORTHWHILE_SECONDS:
            while len(self._called) < min(spare_steps, self._config.processes - 1):
                self._called.append(start_assistant(self._config, self._run))

    def close(self) -> None:
        for process in self._called:
            process.terminate()


def start_assistant(config: Config, run: str | None = None) -> BaseProcess:
    """Starts a process that works until ``run`` is over. The scheduler's takes every run."""
    # Not forked: this process has used polars, whose threads would be missing there.
    spawn = multiprocessing.get_context("spawn")
    process = spawn.Process(target=_assist, args=[replace(config, processes=1), run], daemon=True)
    process.start()
    return process


def _assist(config: Config, run: str | None) -> None:
    from smartcrowd_services.runtime.home import Home

    try:
        # Stopping as if by Ctrl-C hands back the step that is under way.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if run:
            logging.disable()  # The command that called for help says what failed.
            Home(config).wait(run)
        else:
            log_as_json("scheduler")
            Home(config).work_off()
    except KeyboardInterrupt:
        pass
    except DBAPIError as error:
        log.warning(explain(error))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
