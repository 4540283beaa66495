"""Writes tables as CSV that is safe in a spreadsheet and reads back unchanged."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from smartcrowd.tables.schema import Kind, Table
from smartcrowd.tables.spreadsheet import spreadsheet_safe


def write_table(frames: Iterable[pl.DataFrame], table: Table, folder: Path) -> Path:
    """Writes conformed frames, one after another, to the table's file in ``folder``."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{table.name}.csv"
    unfinished = path.with_name(f".{path.name}")
    try:
        with unfinished.open("wb") as file:
            # Without a byte-order mark, Excel garbles accents.
            _cells(table.empty(), table).write_csv(file, include_bom=True)
            for frame in frames:
                _cells(frame, table).write_csv(
                    file,
                    include_header=False,
                    quote_style="non_numeric",
                    datetime_format="%Y-%m-%dT%H:%M:%S%.fZ",
                )
        return unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _cells(frame: pl.DataFrame, table: Table) -> pl.DataFrame:
    columns = (_joined(name) if kind is Kind.IDS else name for name, kind in table.columns.items())
    return spreadsheet_safe(frame.select(columns))


def _joined(name: str) -> pl.Expr:
    """Ids with spaces between them or, where that would not read back, a JSON array."""
    ids = pl.col(name)
    as_json = pl.struct(ids=ids).struct.json_encode().str.strip_prefix('{"ids":').str.head(-1)
    simple = ids.list.join("").str.contains(r"^[\w.@:-]*$") & (ids.list.len() > 1)
    return pl.when(simple | ids.is_null()).then(ids.list.join(" ")).otherwise(as_json).alias(name)
