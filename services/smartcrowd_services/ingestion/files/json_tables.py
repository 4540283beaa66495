"""JSON records as rows of cells."""

import json
from collections.abc import Iterable, Iterator

import polars as pl

from smartcrowd_services.ingestion.files import limits
from smartcrowd_services.ingestion.files.chunks import Chunk, column_names
from smartcrowd_services.ingestion.files.json_records import Record


def record_chunks(records: Iterable[tuple[int, Record, int]]) -> Iterator[Chunk]:
    """Text cells from numbered and sized records. A key that a record lacks is an empty cell."""
    keys: dict[str, None] = {}
    numbers: list[int] = []
    batch: list[Record] = []
    size = 0
    for number, record, record_size in records:
        if not record.keys() <= keys.keys():
            keys |= dict.fromkeys(record)
            column_names(list(keys))
        numbers.append(number)
        batch.append(record)
        size += record_size
        full = len(batch) == limits.BATCH_ROWS or len(batch) * len(keys) >= limits.BATCH_CELLS
        if full or size > limits.BATCH_BYTES:
            yield _chunk(batch, list(keys), numbers)
            numbers, batch, size = [], [], 0
    if batch:
        yield _chunk(batch, list(keys), numbers)


def _chunk(batch: list[Record], keys: list[str], numbers: list[int]) -> Chunk:
    columns = {
        name: pl.Series([_text(record.get(key)) for record in batch], dtype=pl.String)
        for key, name in zip(keys, column_names([_text(key) or "" for key in keys]), strict=True)
    }
    return Chunk(pl.DataFrame(columns), pl.Series(numbers, dtype=pl.Int64))


def _text(value: object) -> str | None:
    if value is None:
        return None
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # JSON can spell half an emoji, which UTF-8 cannot hold.
    return text if text.isascii() else text.encode(errors="ignore").decode()
