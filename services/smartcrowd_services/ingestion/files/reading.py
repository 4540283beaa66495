"""Reads a file of any supported format as batches of a table's rows."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.tables.conform import conform_rows
from smartcrowd.tables.headers import header_of, plain_name, table_for, table_named
from smartcrowd.tables.schema import Table
from smartcrowd_services.ingestion.files import names
from smartcrowd_services.ingestion.files.chunks import Chunk
from smartcrowd_services.ingestion.files.delimited import delimited_chunks
from smartcrowd_services.ingestion.files.json_records import json_records, looks_like_json
from smartcrowd_services.ingestion.files.json_tables import record_chunks
from smartcrowd_services.ingestion.files.parquet import parquet_chunks
from smartcrowd_services.ingestion.files.unpacking import DAMAGE, Source, sources_in
from smartcrowd_services.ingestion.files.workbooks import workbook_chunks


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
        skip = partial(_report_skipped, report, source.label)
        with _naming(source.label):
            for chunk in _chunks(source, skip):
                with _naming(f"sheet {chunk.sheet!r}" if chunk.sheet else None):
                    found = chosen or table_for(_title(source, chunk), chunk.cells.columns)
                    frame, rows = conform_rows(
                        chunk.cells, found, rows=chunk.rows, skip=skip if chunk.is_stream else None
                    )
                yield Batch(found, frame, rows)


def read_frame(path: Path, name: str) -> pl.DataFrame:
    """A whole file as text cells under plain headers, for files that are none of the tables.

    Empty cells are null and blank rows are left out. The usual synonyms of ``text`` and ``post``
    are renamed.
    """
    frames = []
    for source in _sources(path, name, {}):
        with _naming(source.label):
            frames += [_plain(chunk.cells) for chunk in _chunks(source, _refuse)]
    if not frames:
        raise InputError(f"{name}: It is empty.")
    return pl.concat(frames, how="diagonal")


def _sources(path: Path, name: str, others: Mapping[str, Path]) -> Iterator[Source]:
    openers = {str(PurePath(key)): partial(other.open, "rb") for key, other in others.items()}
    with _naming(name):
        yield from sources_in(Source(name, name, partial(path.open, "rb"), openers))


def _chunks(source: Source, skip: Callable[[str], None]) -> Iterator[Chunk]:
    _, suffix, _ = names.split_name(source.name)
    if suffix in names.WORKBOOKS:
        with source.on_disk() as path:
            yield from workbook_chunks(path, skip)
    elif suffix in names.PARQUET:
        with source.on_disk() as path:
            yield from parquet_chunks(path)
    else:
        with source.open() as stream:
            if suffix in names.JSON or (suffix not in names.DELIMITED and looks_like_json(stream)):
                yield from record_chunks(json_records(stream, _refuse))
            else:
                yield from delimited_chunks(stream)


def _title(source: Source, chunk: Chunk) -> str:
    return chunk.sheet or names.split_name(source.name)[0]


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


def _report_skipped(report: Callable[[str], None], label: str, fault: str) -> None:
    report(f"{label}: skipped: {fault}")


def _refuse(fault: str) -> None:
    raise InputError(fault)
