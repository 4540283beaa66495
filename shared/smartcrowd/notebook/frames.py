"""Users' own frames, made to fit the tables."""

from typing import Any

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.season import Season
from smartcrowd.tables.conform import conform
from smartcrowd.tables.headers import table_named
from smartcrowd.tables.schema import POSTS, Table

#: A pandas or polars frame, or a dict of columns.
Frame = Any


def make_season(name: str | None = None, **tables: Frame) -> Season:
    """A season from frames named for their tables: ``make_season(picks=..., points=...)``.

    Columns are read as forgivingly as a file's. ``name`` picks one season, if they hold several.
    """
    given = [table_named(key) for key in tables]
    if POSTS in given:
        raise InputError("Posts are no part of a season. Pass them to `embed` or `classify`.")
    fitted = {t.name: as_table(frame, t) for t, frame in zip(given, tables.values(), strict=True)}
    seasonal = [table for table in given if table.seasonal]
    named = sorted({s for t in seasonal for s in fitted[t.name]["season"].drop_nulls().unique()})
    if named and (name not in named if name else len(named) > 1):
        raise InputError(f"The frames hold the seasons {', '.join(named)}. Name one of them.")
    name = name or "".join(named)
    for table in seasonal:
        fitted[table.name] = fitted[table.name].filter(pl.col("season").fill_null(name) == name)
    for table in given:
        fitted[table.name] = _one_row_for_each_key(fitted[table.name], table)
    return Season.of(fitted, name)


def as_table(frame: Frame, table: Table) -> pl.DataFrame:
    if hasattr(frame, "iloc"):
        # Column by column, since polars would otherwise need pyarrow for pandas' text.
        cells = frame.astype(object).where(frame.notna(), None)
        frame = {str(column): cells[column].tolist() for column in cells}
    try:
        return conform(pl.DataFrame(frame, strict=False), table)
    except InputError as error:
        raise InputError(f"{table.name}: {error}") from None


def _one_row_for_each_key(frame: pl.DataFrame, table: Table) -> pl.DataFrame:
    distinct = frame.unique(maintain_order=True)
    key = [column for column in table.key if column != "season" or not table.seasonal]
    for row in distinct.filter(pl.struct(key).is_duplicated()).head(1).iter_rows(named=True):
        which = ", ".join(f"{column} {row[column]}" for column in key)
        raise InputError(f"{table.name}: Two rows for {which} disagree. Keep one of them.")
    return distinct
