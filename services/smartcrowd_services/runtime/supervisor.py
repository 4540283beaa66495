"""Keeps a set of child processes running, and leaves none behind."""

import logging
import os
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

GRACE_SECONDS = 8
#: A child that dies sooner than this after its first start is misconfigured, not unlucky.
_STARTUP_SECONDS = 10

log = logging.getLogger(__name__)


def supervise(commands: Mapping[str, Sequence[str]], environment: Mapping[str, str]) -> int:
    """Runs the commands until Ctrl-C or SIGTERM, and gives the exit code.

    A child that crashes is started again. One that was asked to stop stays stopped.
    """
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())

    def start(name: str) -> subprocess.Popen[bytes]:
        # In a group of its own, so that Ctrl-C reaches only us and we choose the order.
        child = subprocess.Popen(commands[name], env=os.environ | environment, process_group=0)
        log.info("started", extra={"child": name, "pid": child.pid})
        return child

    began = time.monotonic()
    children: dict[str, subprocess.Popen[bytes]] = {}
    try:
        for name in commands:
            children[name] = start(name)
        while not stop.wait(0.5):
            for name, child in children.items():
                if code := child.poll():
                    log.error("exited", extra={"child": name, "code": code})
                    if code > 0 and time.monotonic() - began < _STARTUP_SECONDS:
                        return code
                    _kill_group(child)
                    children[name] = start(name)
        return 0
    finally:
        # The first may be Redis, which the rest need until they have gone.
        running = list(children.values())
        _end(running[1:])
        _end(running[:1])


def _end(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(max(deadline - time.monotonic(), 0))
        _kill_group(child)
        child.wait()


def _kill_group(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGKILL)
