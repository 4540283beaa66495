"""Health checks for the processes that have no port to ask."""

import socket
import time

from smartcrowd.errors import RunError
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home

_PULSE = "scheduler.pulse"
_LONGEST_SILENCE_SECONDS = 120


def note_pulse(config: Config) -> None:
    (config.home / _PULSE).touch()


def check_health(config: Config, name: str) -> None:
    """Raises unless the store opens and the scheduler, or this host's worker, is at work."""
    home = Home(config)
    if name == "scheduler":
        pulse = config.home / _PULSE
        if not pulse.exists() or time.time() - pulse.stat().st_mtime > _LONGEST_SILENCE_SECONDS:
            raise RunError(f"No scheduler has done a duty in {_LONGEST_SILENCE_SECONDS} seconds.")
        return
    states = home.queues and home.queues.states()
    if not states:
        raise RunError("Redis cannot be reached at SMARTCROWD_BROKER_URL.")
    if socket.gethostname() not in states[name].hosts:
        raise RunError(f"No {name} worker on this host is connected to Redis.")
