"""The `smartcrowd` command, with traps that a test can set in its running processes.

A trap is a file in ``traps/``. Its name is a place: a stage, whose steps meet it between their work
and its record, ``commit`` inside an import's transaction, or ``send``. Its text says what happens.
"""

import os
import signal
import sys
import time
from pathlib import Path

from smartcrowd.store import catalog
from smartcrowd_services.cli import processes
from smartcrowd_services.cli.main import main
from smartcrowd_services.runtime import execution
from smartcrowd_services.runtime.queues import Queues

TRAPS = Path("traps")


def meet(place):
    trap = TRAPS / place
    try:
        action = trap.read_text()
    except FileNotFoundError:
        return
    match action:
        case "hold":
            (TRAPS / f"{place}.{os.getppid()}").touch()
            while trap.exists():
                time.sleep(0.05)
        case "crash":
            raise ZeroDivisionError("a planted bug")
        case "exhaust memory":
            bytearray(1 << 60)
        case "die":
            signal.raise_signal(signal.SIGKILL)
        case "die once":
            trap.unlink()
            signal.raise_signal(signal.SIGKILL)


def handle(job, store, real=execution._handle):
    output = real(job, store)
    meet(job.stage())
    return output


def swap(*arguments, real=catalog._swap):
    real(*arguments)
    meet("commit")


def send(queues, messages, real=Queues.send):
    copies = 2 if (TRAPS / "send").exists() else 1
    real(queues, [message for message in messages for _ in range(copies)])


if __name__ == "__main__":
    execution._handle, catalog._swap, Queues.send = handle, swap, send
    processes._SELF[:] = [sys.executable, "-P", __file__]
    main()
