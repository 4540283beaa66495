"""JSON Lines and JSON documents, as numbered records."""

import io
import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from typing import Any

from smartcrowd.errors import InputError
from smartcrowd_services.ingestion.files import limits

Record = dict[str, Any]

# The files of an X archive are scripts that assign an array.
_ASSIGNMENT = re.compile(rb"\A\s*window\.[\w.]+\s*=")
_WHOLE_OBJECT_LINE = re.compile(rb"^\{.*\}[ \t\r]*$", re.MULTILINE)


def looks_like_json(stream: io.BufferedReader) -> bool:
    return stream.peek()[:1_000].removeprefix(BOM_UTF8).lstrip().startswith((b"{", b"["))


def json_records(
    stream: io.BufferedReader, broken: Callable[[str], None]
) -> Iterator[tuple[int, Record, int]]:
    """Each object with its line (in an array, its place) and roughly its size in bytes.

    A line that holds no object is described to ``broken``.
    """
    start = stream.peek().removeprefix(BOM_UTF8).lstrip()
    is_array = start.startswith(b"[") or _ASSIGNMENT.match(start)
    if is_array or not _WHOLE_OBJECT_LINE.search(start):
        yield from _document_records(stream, broken)
        return
    number = 0
    while line := stream.readline(limits.LINE_BYTES):
        number += 1
        if len(line) == limits.LINE_BYTES:
            raise InputError(f"Line {number} is over {limits.LINE_BYTES:,} bytes long.")
        if line.isspace():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            broken(f"line {number} is not valid JSON ({getattr(error, 'msg', error)}).")
            continue
        if isinstance(record, dict):
            yield number, record, len(line)
        else:
            broken(f"line {number} is not a JSON object.")


def json_document(stream: io.BufferedReader) -> Any:
    data = stream.read(limits.DOCUMENT_BYTES + 1)
    if len(data) > limits.DOCUMENT_BYTES:
        raise InputError(
            f"It is one JSON document of over {limits.DOCUMENT_BYTES // limits.MIB} MiB. "
            "Export it in parts, or as JSON Lines."
        )
    try:
        return json.loads(_ASSIGNMENT.sub(b"", data.removeprefix(BOM_UTF8)).rstrip(b"; \r\n"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid JSON ({error}).") from None


def _document_records(
    stream: io.BufferedReader, broken: Callable[[str], None]
) -> Iterator[tuple[int, Record, int]]:
    document = json_document(stream)
    for number, record in enumerate(document if isinstance(document, list) else [document], 1):
        if isinstance(record, dict):
            yield number, record, 0
        else:
            broken(f"item {number} is not a JSON object.")
