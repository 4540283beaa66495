"""Settings that come from the environment. docs/operations.md lists them."""

import os
import socket
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from smartcrowd.errors import InputError

_BROKER_SCHEMES = ("redis://", "rediss://", "redis+socket://")
_MOST_DAYS = 36_500
#: In a home, a link to the socket of the Redis that `up` has started for it.
REDIS_LINK = "redis.sock"


@dataclass(frozen=True)
class Config:
    home: Path
    #: None does the work in the calling process.
    broker_url: str | None = None
    #: None keeps a SQLite database in the home.
    database_url: str | None = None
    #: How long a worker may be silent before its step goes to another.
    lease: timedelta = timedelta(seconds=20)
    #: How long a run is kept after it was last asked for.
    keep: timedelta = timedelta(days=7)
    #: With no broker, how many processes may share a run's work.
    processes: int = 1

    @classmethod
    def from_environment(cls) -> Config:
        broker_url = variable("BROKER_URL")
        if broker_url and not _names_redis(broker_url):
            raise InputError("SMARTCROWD_BROKER_URL should look like redis://127.0.0.1:6379/0.")
        home = Path(variable("HOME") or "~/.smartcrowd").expanduser().absolute()
        return cls(
            home=home,
            broker_url=broker_url or _broker_of_up(home),
            database_url=variable("DATABASE_URL"),
            lease=timedelta(seconds=positive_number("LEASE_SECONDS", cls.lease.total_seconds())),
            keep=timedelta(days=min(positive_number("KEEP_DAYS", cls.keep.days), _MOST_DAYS)),
            processes=int(positive_number("PROCESSES", min(os.cpu_count() or 1, 4))),
        )


def _names_redis(url: str) -> bool:
    try:
        return url.startswith(_BROKER_SCHEMES) and urlsplit(url).port != 0
    except ValueError:
        return False


def _broker_of_up(home: Path) -> str | None:
    try:
        address = (home / REDIS_LINK).readlink()
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(1)
            probe.connect(str(address))
    except OSError:
        return None
    return f"redis+socket://{address}"


def variable(name: str) -> str | None:
    """``SMARTCROWD_<name>``. An empty value is the same as none."""
    return os.environ.get(f"SMARTCROWD_{name}", "").strip() or None


def positive_number(name: str, default: float) -> float:
    text = variable(name)
    if text is None:
        return default
    if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) < 1e9):
        raise InputError(f"SMARTCROWD_{name} must be a positive number, not {text!r}.")
    return float(text)
