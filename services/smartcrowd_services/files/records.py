"""Records as rows of cells: a table's own records as they are, and a network's as posts."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.tables.headers import header_of
from smartcrowd_services.files import limits
from smartcrowd_services.files.chunks import Chunk, column_names
from smartcrowd_services.files.json_records import Line
from smartcrowd_services.post_formats import FORMATS
from smartcrowd_services.post_formats.base import MALFORMED, PostFormat, Record

Skip = Callable[[str], None]
Beside = Callable[[str], Any]

_SAMPLE = 10


def record_chunks(lines: Iterator[Line], skip: Skip, beside: Beside) -> Iterator[Chunk]:
    """A broken line among posts goes to ``skip``. In any other table it is an error."""
    first = list(islice(lines, _SAMPLE))
    lines = chain(first, lines)
    if any(kind.recognises(line.record) for line in first for kind in FORMATS):
        return _chunks(_posts(_sound(lines, skip), skip, beside), is_stream=True, title="posts")
    keys = list({key for line in first for key in line.record})
    is_stream = header_of("text", keys) is not None and header_of("round", keys) is None
    return _chunks(_sound(lines, skip if is_stream else refuse), is_stream=is_stream)


def with_exports_read(chunks: Iterable[Chunk], skip: Skip, beside: Beside) -> Iterator[Chunk]:
    """Chunks of CSV as they are or, if a network's exporter wrote them, as posts."""
    for chunk in chunks:
        header = dict.fromkeys(chunk.cells.columns)
        if any(kind.is_flat and kind.recognises(header) for kind in FORMATS):
            lines = map(Line, chunk.rows, chunk.cells.iter_rows(named=True), strict=True)
            yield from _chunks(_posts(lines, skip, beside), is_stream=False, title="posts")
        else:
            yield chunk


def refuse(fault: str) -> None:
    raise InputError(fault)


def _sound(lines: Iterable[Line], skip: Skip) -> Iterator[Line]:
    for line in lines:
        if line.fault is None:
            yield line
        else:
            skip(line.fault)


def _posts(lines: Iterable[Line], skip: Skip, beside: Beside) -> Iterator[Line]:
    formats = [kind(beside) for kind in FORMATS]
    for line in lines:
        known = next((each for each in formats if each.recognises(line.record)), None)
        if known is None:
            skip(f"row {line.number} is in no known post format.")
        else:
            yield from _posts_in(line, known, skip)


def _posts_in(line: Line, known: PostFormat, skip: Skip) -> Iterator[Line]:
    def attempt(read: Callable[[Record], Any], record: Record) -> Any:
        try:
            return read(record)
        except InputError:
            raise
        except MALFORMED as error:
            cause = f"no {error}" if isinstance(error, KeyError) else "a field of the wrong kind"
            return skip(f"row {line.number} has a post with {cause}.")

    for item in attempt(known.items, line.record) or []:
        if post := attempt(known.post, item):
            yield Line(line.number, post, len(post["text"]))


def _chunks(lines: Iterable[Line], *, is_stream: bool, title: str | None = None) -> Iterator[Chunk]:
    """Text cells. A key that a record lacks is an empty cell."""
    names: dict[str, str] = {}
    batch: list[Line] = []
    size = 0

    def chunk() -> Chunk:
        cells = pl.DataFrame(
            pl.Series(name, [_text(line.record.get(key)) for line in batch], dtype=pl.String)
            for key, name in names.items()
        )
        rows = pl.Series([line.number for line in batch])
        return Chunk(cells, rows, title=title, is_stream=is_stream)

    for line in lines:
        if not line.record.keys() <= names.keys():
            keys = list(names | line.record)
            names = dict(zip(keys, column_names([_text(key) or "" for key in keys]), strict=True))
        batch.append(line)
        size += line.size
        full = len(batch) == limits.BATCH_ROWS or len(batch) * len(names) >= limits.BATCH_CELLS
        if full or size > limits.BATCH_BYTES:
            yield chunk()
            batch, size = [], 0
    if batch:
        yield chunk()


def _text(value: object) -> str | None:
    if value is None:
        return None
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # JSON can spell half an emoji, which UTF-8 cannot hold.
    return text if text.isascii() else text.encode(errors="ignore").decode()
