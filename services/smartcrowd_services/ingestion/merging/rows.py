"""What happens when delivered rows meet the stored rows of the same bucket."""

from dataclasses import dataclass
from datetime import datetime

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.tables.schema import INSTANT, Table

#: When a row arrived is no part of what it says.
_PROVENANCE = ("stored_at", "fetched")


@dataclass(frozen=True)
class Merged:
    rows: pl.DataFrame
    added: int
    corrected: int


def merge_rows(
    table: Table, stored: pl.DataFrame, new: pl.DataFrame, key: list[str], now: datetime
) -> Merged:
    """The last row with each key wins. One that says nothing new leaves the stored row as it is."""
    new = new.sort("arrival").unique(key, keep="last").select(stored.columns)
    changed = new.join(stored, on=_content(table), how="anti", nulls_equal=True)
    kept = stored.join(changed, on=key, how="anti", nulls_equal=True)
    stamped = changed.with_columns(pl.col("stored_at").fill_null(pl.lit(now, INSTANT)))
    corrected = len(stored) - len(kept)
    return Merged(pl.concat([kept, stamped]), len(changed) - corrected, corrected)


def refuse_contradictions(table: Table, new: pl.DataFrame) -> None:
    """A later file corrects an earlier one, but within a file neither row is the correction."""
    same_place = ["source", *table.key]
    repeated = new.filter(pl.struct(same_place).is_duplicated()).sort("arrival")
    distinct = repeated.unique(["source", *_content(table)], keep="first", maintain_order=True)
    for _, rows in distinct.group_by(same_place, maintain_order=True):
        if len(rows) > 1:
            first, second = rows.head(2).iter_rows(named=True)
            column = next(name for name in _content(table) if first[name] != second[name])
            key = ", ".join(f"{name} {first[name]}" for name in table.key if first[name])
            raise InputError(
                f"{first['source']}: rows {first['row']} and {second['row']} are both for {key}, "
                f"but give {column} as {first[column]} and as {second[column]}. "
                f"The {table.name} table takes one row for each: remove or combine them."
            )


def _content(table: Table) -> list[str]:
    return [name for name in table.columns if name not in _PROVENANCE]
