"""The time that deadlines are judged by."""

from datetime import UTC, datetime
from pathlib import Path

from smartcrowd.errors import InputError
from smartcrowd_services.runtime.config import variable


def now() -> datetime:
    """The real time or, for a rehearsal, the time in the file that SMARTCROWD_CLOCK_FILE names.

    That clock runs on from the moment at which the file was written.
    """
    real = datetime.now(UTC)
    if (name := variable("CLOCK_FILE")) is None:
        return real
    path = Path(name)
    try:
        written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        return datetime.fromisoformat(path.read_text().strip()).astimezone(UTC) + (real - written)
    except OSError, ValueError:
        raise InputError(
            f"SMARTCROWD_CLOCK_FILE names {name}, which should hold a time like 2025-08-15T12:00Z."
        ) from None
