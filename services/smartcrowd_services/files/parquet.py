"""Parquet."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd_services.files import limits
from smartcrowd_services.files.chunks import Chunk


def parquet_chunks(path: Path) -> Iterator[Chunk]:
    try:
        scan = pl.scan_parquet(path, glob=False)
        height: int = scan.select(pl.len()).collect().item()
        if height > limits.PARQUET_ROWS:
            raise InputError(f"It has {height:,} rows, and the limit is {limits.PARQUET_ROWS:,}.")
        for start in range(0, max(height, 1), limits.BATCH_ROWS):
            cells = scan.slice(start, limits.BATCH_ROWS).collect()
            yield Chunk(cells, pl.int_range(start + 1, start + 1 + cells.height, eager=True))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError(f"It cannot be read as Parquet ({error}).") from None
