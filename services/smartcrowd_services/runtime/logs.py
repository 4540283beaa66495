"""One JSON object a line on standard error, for processes that nobody is watching."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_STANDARD = vars(logging.makeLogRecord({})).keys() | {"message", "asctime", "data"}
_CONTEXT: ContextVar[dict[str, object]] = ContextVar("log_context")


class _JsonLines(logging.Formatter):
    def __init__(self, process: str) -> None:
        super().__init__()
        self._process = process

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": self._process,
            "message": record.getMessage(),
        }
        line |= _CONTEXT.get({})
        line |= {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def log_as_json(process: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(process))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("smartcrowd_services").setLevel(logging.INFO)
    logging.captureWarnings(True)


@contextmanager
def logging_about(**fields: object) -> Iterator[None]:
    """Adds the fields to every line that is logged meanwhile, whichever library logs it."""
    token = _CONTEXT.set(fields)
    try:
        yield
    finally:
        _CONTEXT.reset(token)
