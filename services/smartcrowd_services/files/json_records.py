"""JSON Lines and JSON documents, as numbered records."""

import io
import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any, NamedTuple

from smartcrowd.errors import InputError
from smartcrowd_services.files import limits

# The files of an X archive are scripts that assign an array.
_ASSIGNMENT = re.compile(rb"\A\s*window\.[\w.]+\s*=")
_WHOLE_OBJECT_LINE = re.compile(rb"^\{.*\}[ \t\r]*\n", re.MULTILINE)


class Line(NamedTuple):
    """One line of JSON Lines, or one item of an array."""

    number: int
    record: dict[str, Any]
    size: int = 0
    #: Why there is no record, if there is none.
    fault: str | None = None


def looks_like_json(stream: io.BufferedReader) -> bool:
    return _start(stream).startswith((b"{", b"["))


def json_lines(stream: io.BufferedReader, suffix: str) -> Iterator[Line]:
    """Tools save lines as .json and arrays as .jsonl, so the content has the last word."""
    start = _start(stream)
    if not start:
        raise InputError("It is empty.")
    is_array = start.startswith(b"[") or _ASSIGNMENT.match(start)
    is_lines = suffix in (".jsonl", ".ndjson") or _WHOLE_OBJECT_LINE.search(start)
    return _lines(stream) if is_lines and not is_array else _items(json_document(stream))


def json_document(stream: io.BufferedReader) -> Any:
    data = stream.read(limits.DOCUMENT_BYTES + 1)
    if len(data) > limits.DOCUMENT_BYTES:
        raise InputError(
            f"It is one JSON document of over {limits.DOCUMENT_BYTES // limits.MIB} MiB. "
            "Export it in parts, or as JSON Lines."
        )
    try:
        return json.loads(_ASSIGNMENT.sub(b"", data.removeprefix(BOM_UTF8)).removesuffix(b";"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid JSON in UTF-8 ({error}).") from None


def _start(stream: io.BufferedReader) -> bytes:
    return stream.peek().removeprefix(BOM_UTF8).lstrip()


def _lines(stream: io.BufferedReader) -> Iterator[Line]:
    for number, text in enumerate(iter(lambda: stream.readline(limits.LINE_BYTES), b""), 1):
        if len(text) == limits.LINE_BYTES:
            raise InputError(f"Line {number} is over {limits.LINE_BYTES // limits.MIB} MiB long.")
        if text.isspace():
            continue
        try:
            yield _line(number, json.loads(text), len(text))
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            yield Line(number, {}, fault=f"line {number} is not valid JSON in UTF-8 ({cause}).")


def _items(document: object) -> Iterator[Line]:
    for number, value in enumerate(document if isinstance(document, list) else [document], 1):
        yield _line(number, value, 0)


def _line(number: int, value: object, size: int) -> Line:
    if isinstance(value, dict):
        return Line(number, value, size)
    return Line(number, {}, fault=f"row {number} is not a JSON object.")
