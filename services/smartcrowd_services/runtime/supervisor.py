"""Keeps a set of child processes running, and leaves none behind."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired

GRACE_SECONDS = 8
#: A child that fails sooner than this after the first start is misconfigured, not unlucky.
_STARTUP_SECONDS = 10
#: Kills its process group when its input closes, as it does however the supervisor dies.
_DEAD_MANS_SWITCH = ["/bin/sh", "-c", "trap '' TERM; read _; kill -KILL 0"]

log = logging.getLogger(__name__)


def supervise(commands: Mapping[str, Sequence[str]], environment: Mapping[str, str]) -> int:
    """Runs the commands until Ctrl-C or SIGTERM, and gives the exit code.

    A child that crashes is started again. One that was asked to stop stays stopped.
    """
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())

    began = time.monotonic()
    children: dict[str, _Child] = {}
    try:
        for name, command in commands.items():
            children[name] = _Child(name, command, environment)
        while not stop.wait(0.5):
            for name, child in children.items():
                if code := child.process.poll():
                    child.reap()
                    log.error("exited", extra={"child": name, "code": code})
                    if code > 0 and time.monotonic() - began < _STARTUP_SECONDS:
                        return code
                    children[name] = _Child(name, commands[name], environment)
        return 0
    finally:
        # The rest need Redis until they have gone.
        _end([child for name, child in children.items() if name != "redis"])
        _end([child for name, child in children.items() if name == "redis"])


class _Child:
    def __init__(self, name: str, command: Sequence[str], environment: Mapping[str, str]) -> None:
        # In a group of its own, so that Ctrl-C reaches only us and we choose the order.
        self._switch = Popen(_DEAD_MANS_SWITCH, stdin=PIPE, process_group=0)
        self.process = Popen(
            command,
            env={**os.environ, **environment},
            process_group=self._switch.pid,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
            text=True,
            errors="replace",
        )
        self._relay = threading.Thread(target=_relay, args=[name, self.process.stdout], daemon=True)
        self._relay.start()
        log.info("started", extra={"child": name, "pid": self.process.pid})

    def reap(self) -> None:
        """Kills whatever is left of the child and of its own children."""
        if self._switch.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._switch.pid, signal.SIGKILL)
            self._switch.communicate()
        self.process.wait()
        self._relay.join(1)


def _relay(name: str, lines: Iterable[str]) -> None:
    """Passes JSON lines on, and makes JSON of the rest, such as Redis's."""
    for line in lines:
        if line.startswith("{"):
            with suppress(OSError):  # A full log must not block the child.
                sys.stderr.write(line)
        elif line.strip():
            log.info(line.strip(), extra={"child": name})


def _end(children: list[_Child]) -> None:
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(TimeoutExpired):
            child.process.wait(max(deadline - time.monotonic(), 0))
        child.reap()
