"""Makes any frame, of text cells or typed ones, fit a table."""

from collections.abc import Callable

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.tables import labels
from smartcrowd.tables.headers import column_headers
from smartcrowd.tables.numbers import read_numbers, why_not_a_number
from smartcrowd.tables.schema import POSTS, Kind, Table
from smartcrowd.tables.times import read_times, why_not_a_time

LONGEST_TEXT = 1_000_000

_NOTHING = ["NA", "N/A", "n/a", "#N/A", "null", "NULL", "None", "\\N", "-"]


def _read_text(cells: pl.Series) -> pl.Series:
    text = cells.cast(pl.String)
    return text.set((text.str.len_bytes() > LONGEST_TEXT).fill_null(False), None)


def _why_not_text(_: str) -> str:
    return f"is longer than the {LONGEST_TEXT:,} bytes that a cell may have"


#: For each kind, a reader that gives null for a bad cell, and what to say of such a cell.
_READERS: dict[Kind, tuple[Callable[[pl.Series], pl.Series], Callable[[str], str]]] = {
    Kind.TEXT: (_read_text, _why_not_text),
    Kind.ID: (labels.read_ids, labels.why_not_an_id),
    Kind.IDS: (labels.read_id_lists, labels.why_not_an_id),
    Kind.ROUND: (labels.read_rounds, labels.why_not_an_id),
    Kind.SEASON: (labels.read_seasons, labels.why_not_an_id),
    Kind.NUMBER: (read_numbers, why_not_a_number),
    Kind.TIME: (read_times, why_not_a_time),
}


def conform(frame: pl.DataFrame, table: Table, *, rows: pl.Series | None = None) -> pl.DataFrame:
    """The frame with exactly the table's columns and types, and without its blank rows.

    The first bad cell raises `InputError`. ``rows`` numbers the rows for that message, from 1 if
    it is not given.
    """
    return conform_rows(frame, table, rows=rows)[0]


def conform_rows(
    frame: pl.DataFrame,
    table: Table,
    *,
    rows: pl.Series | None = None,
    skip: Callable[[str], None] | None = None,
) -> tuple[pl.DataFrame, pl.Series]:
    """`conform`, with the numbers of the rows that remain.

    Given ``skip``, a row with a bad cell is described to it and left out, and nothing is raised.
    """
    headers = column_headers(frame.columns, table)
    if rows is None:
        rows = pl.int_range(1, frame.height + 1, eager=True)
    if table is not POSTS:
        _refuse_totals(frame, rows)
    cells = pl.DataFrame(
        _tidied(frame[header], column, table) for column, header in headers.items()
    )
    filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    cells, rows = cells.filter(filled), rows.filter(filled)
    read = pl.DataFrame(
        _READERS[table.columns[column.name]][0](column).alias(column.name) for column in cells
    )
    # A post may be a picture and nothing else.
    needed = table.required.keys() - ({"text"} if table is POSTS else set())
    bad = pl.DataFrame(
        column.is_null() & (cells[column.name].is_not_null() | (column.name in needed))
        for column in read
    )
    faulty = bad.select(pl.any_horizontal(pl.all())).to_series()
    for position in faulty.arg_true():
        column = bad.columns[bad.row(position).index(True)]
        fault = _fault(cells[column][position], table.columns[column])
        message = f"row {rows[position]}, column {headers[column]!r}: {fault}."
        if skip is None:
            raise InputError(message)
        skip(message)
    return _completed(read.filter(~faulty), table), rows.filter(~faulty)


def _tidied(cells: pl.Series, column: str, table: Table) -> pl.Series:
    """Text loses its padding, and an empty cell becomes null."""
    kind, dtype = table.columns[column], cells.dtype
    is_list = isinstance(dtype, pl.List | pl.Array) and not dtype.inner.is_nested()
    is_opaque = dtype.is_nested() or dtype in (pl.Binary, pl.Duration, pl.Object)
    if is_opaque and not (is_list and kind is Kind.IDS):
        raise InputError(f"column {cells.name!r} holds {dtype}, not text, numbers or times.")
    if dtype.is_float() and kind is not Kind.NUMBER:
        return cells.fill_nan(None).alias(column)
    if is_list or dtype.is_numeric() or (kind is Kind.NUMBER and dtype == pl.Boolean):
        return cells.alias(column)
    if kind is Kind.TIME and isinstance(dtype, pl.Datetime | pl.Date):
        return cells.alias(column)
    return _tidied_text(cells.cast(pl.String), column, table).alias(column)


def _tidied_text(text: pl.Series, column: str, table: Table) -> pl.Series:
    kind = table.columns[column]
    # Ids that look alike must be alike. A post stays as it was written.
    if column != "text" and kind is not Kind.IDS and text.str.contains(r"[^\x00-\x7f]").any():
        text = text.str.normalize("NFC" if kind is Kind.TEXT else "NFKC")
    text = text.str.strip_chars()
    if text.str.contains("\r", literal=True).any():
        text = text.str.replace_all(r"\r\n?", "\n")
    empty = text == ""
    if column not in table.required and kind is not Kind.TEXT:
        empty |= text.is_in(_NOTHING)
    text = text.set(empty.fill_null(False), None)
    return labels.read_chips(text) if column == "chip" else text


def _refuse_totals(frame: pl.DataFrame, rows: pl.Series) -> None:
    """Under a table of numeric ids, a spreadsheet's row of totals would pass for data."""
    first = frame.to_series(0)
    if first.dtype == pl.String and "stored_at" not in frame.columns:
        totals = first.str.contains(r"^\s*(?i:grand )?(?:Total|TOTAL)[sS]?:?\s*$").arg_true()
        if len(totals) == 1 and totals[0] > 0:
            raise InputError(f"row {rows[totals[0]]} looks like a row of totals. Remove it.")


def _fault(cell: object, kind: Kind) -> str:
    if cell is None:
        return "the cell is empty. Fill it in or remove the row"
    text = str(cell)
    return f"{text if len(text) <= 60 else text[:60] + '…'!r} {_READERS[kind][1](text)}"


def _completed(frame: pl.DataFrame, table: Table) -> pl.DataFrame:
    def column(name: str, kind: Kind) -> pl.Expr:
        if name not in frame.columns:
            return pl.lit(None, kind.dtype)
        if kind is Kind.IDS:
            return pl.when(pl.col(name).list.len() > 0).then(name)
        return pl.col(name).fill_null("") if name == "text" else pl.col(name)

    columns = {name: column(name, kind) for name, kind in table.columns.items()}
    return frame.with_columns(**columns).select(list(columns))
