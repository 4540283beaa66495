"""The time that deadlines are judged by."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)
