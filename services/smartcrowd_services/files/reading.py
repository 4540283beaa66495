"""Reads a file of any supported format as batches of a table's rows."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.tables.conform import conform_rows
from smartcrowd.tables.headers import (
    column_headers,
    header_of,
    plain_name,
    table_for,
    table_named,
    tables_mentioned,
)
from smartcrowd.tables.schema import POSTS, Table
from smartcrowd_services.files import limits, names
from smartcrowd_services.files.chunks import Chunk
from smartcrowd_services.files.delimited import delimited_chunks
from smartcrowd_services.files.json_records import (
    json_document,
    json_lines,
    looks_like_json,
)
from smartcrowd_services.files.parquet import parquet_chunks
from smartcrowd_services.files.records import record_chunks, refuse, with_exports_read
from smartcrowd_services.files.unpacking import DAMAGE, Source, sources_in
from smartcrowd_services.files.workbooks import workbook_chunks


@dataclass(frozen=True)
class Batch:
    table: Table
    frame: pl.DataFrame
    #: The number of each row, as its owner sees it in a spreadsheet or an editor.
    rows: pl.Series


def read_file(
    path: Path,
    name: str,
    *,
    table: str | None = None,
    report: Callable[[str], None],
    others: Mapping[str, Path] | None = None,
) -> Iterator[Batch]:
    """The rows of the file at ``path``, which its owner calls ``name``.

    A workbook or a zip file may hold several tables. A bad table raises `InputError`, perhaps after
    some batches; whatever is skipped instead, such as a post stream's broken line, goes to
    ``report``. ``others`` are the files that came with this one, by name: an X archive keeps its
    author and its long posts in files of their own.
    """
    chosen = table_named(table) if table else None
    for source in _sources(path, name, others or {}):
        with _naming(source.label):
            yield from _batches(source, chosen, _Skipped(source.label, report))


def read_frame(path: Path, name: str) -> pl.DataFrame:
    """A whole file as text cells under plain headers, for files that are none of the tables.

    Empty cells are null and blank rows are left out. The usual synonyms of ``text`` and ``post``
    are renamed.
    """
    frames = []
    for source in _sources(path, name, {}):
        with _naming(source.label):
            frames += [_plain(chunk.cells) for chunk in _chunks(source, refuse)]
    if not frames:
        raise InputError(f"{name}: It is empty.")
    return pl.concat(frames, how="diagonal")


@dataclass
class _Skipped:
    """Reports what one file had to leave out."""

    label: str
    report: Callable[[str], None]
    count: int = 0
    first: str = ""

    def __call__(self, fault: str) -> None:
        self.count += 1
        self.first = self.first or fault
        if self.count <= limits.REPORTS:
            self.report(f"{self.label}: {fault} It is skipped.")


def _batches(source: Source, chosen: Table | None, skip: _Skipped) -> Iterator[Batch]:
    kept = 0
    tables: dict[str | None, Table | None] = {}
    for chunk in _chunks(source, skip):
        with _naming(chunk.place):
            if chunk.place not in tables:
                tables[chunk.place] = chosen or _table_of(chunk, source, skip)
            if (table := tables[chunk.place]) is None:
                continue
            forgiving = skip if chunk.is_stream and table is POSTS else None
            frame, rows = conform_rows(chunk.cells, table, rows=chunk.rows, skip=forgiving)
        kept += frame.height
        yield Batch(table, frame, rows)
    if skip.count and not kept:
        raise InputError(f"None of it could be read: {skip.first}")
    if skip.count > limits.REPORTS:
        skip.report(f"{source.label}: {skip.count - limits.REPORTS:,} more were skipped.")


def _table_of(chunk: Chunk, source: Source, skip: _Skipped) -> Table | None:
    """A sheet's name outranks its workbook's, unless it is as mute as "Sheet1"."""
    headers = chunk.cells.columns
    if chunk.title and tables_mentioned(chunk.title):
        return table_for(chunk.title, headers)
    try:
        table = table_for(names.split_name(source.name)[0], headers)
        column_headers(headers, table)
    except InputError as error:
        if chunk.place is None:
            raise
        # Workbooks keep summaries and workings beside their data.
        skip(f"{chunk.place}: {error}")
        return None
    return table


def _sources(path: Path, name: str, others: Mapping[str, Path]) -> Iterator[Source]:
    openers = {str(PurePath(key)): partial(_open, other) for key, other in others.items()}
    with _naming(name):
        yield from sources_in(Source(name, name, partial(_open, path), openers, path))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _chunks(source: Source, skip: Callable[[str], None]) -> Iterator[Chunk]:
    _, suffix, _ = names.split_name(source.name)
    if suffix in names.OTHER_WORKBOOKS:
        raise InputError(f"{suffix} files are not supported. Save it as .xlsx or as CSV.")
    if suffix in names.WORKBOOKS:
        with source.on_disk() as path:
            yield from workbook_chunks(path, skip)
    elif suffix in names.PARQUET:
        with source.on_disk() as path:
            yield from parquet_chunks(path)
    elif PurePath(source.name).name not in names.X_ARCHIVE_EXTRAS:
        beside = partial(_document_beside, source)
        with source.open() as stream:
            if suffix in names.JSON or (suffix not in names.DELIMITED and looks_like_json(stream)):
                yield from record_chunks(json_lines(stream, suffix), skip, beside)
            else:
                yield from with_exports_read(delimited_chunks(stream), skip, beside)


def _document_beside(source: Source, file_name: str) -> Any:
    if (other := source.beside(file_name)) is None:
        return None
    with _naming(file_name), other.open() as stream:
        return json_document(stream)


def _plain(cells: pl.DataFrame) -> pl.DataFrame:
    renamed = {header_of(column, cells.columns): column for column in ("text", "post")}
    columns: dict[str, pl.Series] = {}
    for column in cells:
        name = renamed.get(column.name, plain_name(column.name))
        if name in columns:
            raise InputError(f"Two columns are both {name}. Remove or rename one of them.")
        if name and not column.dtype.is_nested():
            columns[name] = column.cast(pl.String).str.strip_chars().replace("", None)
    if not columns:
        raise InputError("It has no header row.")
    return pl.DataFrame(columns).filter(pl.any_horizontal(pl.all().is_not_null()))


@contextmanager
def _naming(place: str | None) -> Iterator[None]:
    """Says where an error happened."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}" if place else str(error)) from None
    except DAMAGE as error:
        raise InputError(f"{place}: It is damaged, or not what its name says ({error}).") from None
