"""Does one step. A Celery worker and a command with no broker both come through here."""

import errno
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from datetime import timedelta
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy.exc import DBAPIError
from threadpoolctl import threadpool_limits

from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.events import runs, steps
from smartcrowd.events.jobs import Job
from smartcrowd.events.steps import Claim, Message
from smartcrowd.events.tables import State
from smartcrowd.store.database import explain
from smartcrowd.store.store import Store
from smartcrowd_services.runtime.logs import logging_about

Handlers = dict[type[Job], Callable[[Any, Store], object]]

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

log = logging.getLogger(__name__)


def execute(store: Store, key: str, lease: timedelta) -> list[Message]:
    """Does the step if it is ready, and gives the messages for the steps that this readies."""
    held = steps.claim(store, key, lease)
    with logging_about(runs=runs.runs_of(store, key), step=key):
        if held is None:
            log.info("spare message dropped")
            return []
        _attempt(store, held, lease)
        return runs.publish(store, key)


def _attempt(store: Store, held: Claim, lease: timedelta) -> None:
    _single_threaded_maths()
    about = {"stage": held.stage, "attempt": held.attempt}
    log.info("step started", extra=about)
    started = time.perf_counter()
    state, output, error = State.DONE, None, None
    try:
        with _heartbeat(store, held, lease):
            output = store.artifacts.save(_handle(held.job(), store))
    except KeyboardInterrupt:
        steps.release(store, held)
        raise
    except SystemExit:
        raise  # Like any other death, this uses up an attempt when the lease runs out.
    except InputError as refusal:
        state = State.SKIPPED if isinstance(refusal, MissingInputError) else State.REFUSED
        error = str(refusal)
    # Not just Exception: a panic in polars is none, and would take the whole worker down.
    except BaseException as crash:
        state, error = State.FAILED, _readable(crash)
        log.exception("step crashed", extra=about)
    steps.finish(store, held, state, output=output, error=error)
    seconds = round(time.perf_counter() - started, 3)
    log.info("step %s", state, extra=about | {"seconds": seconds})


def _handle(job: Job, store: Store) -> object:
    # Imported by name, so that a worker loads its own code and no other's.
    handlers: Handlers = import_module(f"smartcrowd_services.{job.worker}.handlers").HANDLERS
    return handlers[type(job)](job, store)


def _readable(crash: BaseException) -> str:
    if isinstance(crash, MemoryError):
        return "It ran out of memory."
    if isinstance(crash, DBAPIError):
        return explain(crash)
    if isinstance(crash, OSError) and crash.errno in _NO_ROOM:
        return f"The disk has no room ({crash.strerror}). Free some, and ask again."
    return f"{type(crash).__name__}: {crash}"


@contextmanager
def _heartbeat(store: Store, held: Claim, lease: timedelta) -> Iterator[None]:
    over = threading.Event()

    def beat() -> None:
        while not over.wait(lease.total_seconds() / 5):
            try:
                steps.renew(store, held, lease)
            except DBAPIError:
                log.warning("could not renew a lease")

    threading.Thread(target=copy_context().run, args=[beat], daemon=True).start()
    try:
        yield
    finally:
        over.set()


@cache
def _single_threaded_maths() -> None:
    """Threads change the order of sums, and a result must not depend on the machine's cores."""
    threadpool_limits(1)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
