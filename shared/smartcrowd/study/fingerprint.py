"""A name for a data set, which depends on what it says and not on how it was stored."""

import hashlib
from collections.abc import Iterable

import polars as pl


def data_fingerprint(tables: Iterable[tuple[str, pl.DataFrame]]) -> str:
    """The SHA-256 of each named frame's rows, whatever their order or time of storing."""
    content = hashlib.sha256()
    for name, frame in tables:
        if frame.is_empty():
            continue
        row = pl.struct(sorted(set(frame.columns) - {"stored_at"})).struct.json_encode()
        content.update(name.encode())
        for rows in frame.select(row.sort()).iter_slices():
            content.update("\n".join(rows.to_series()).encode())
    return content.hexdigest()
