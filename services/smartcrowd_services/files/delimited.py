"""CSV, with any of the usual separators."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, islice

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.tables.headers import header_position
from smartcrowd.tables.spreadsheet import as_written
from smartcrowd_services.files import limits
from smartcrowd_services.files.chunks import Chunk, column_names

_SEPARATORS = ",\t;|"


class _Lines:
    """A file's lines, counted and kept within the limit."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        self.size = 0

    def __iter__(self) -> Iterator[str]:
        number = 1
        try:
            while line := self._text.readline(limits.LINE_BYTES):
                if len(line) == limits.LINE_BYTES:
                    raise InputError(
                        f"Line {number} is over {limits.LINE_BYTES // limits.MIB} MiB long."
                    )
                self.size += len(line)
                number += 1
                yield line
        except UnicodeDecodeError as error:
            number += error.object.count(b"\n", 0, error.start)
            raise InputError(
                f'Line {number} is not UTF-8 text. Save the file as "CSV UTF-8" or as .xlsx.'
            ) from None


def delimited_chunks(stream: io.BufferedReader) -> Iterator[Chunk]:
    """At least one chunk of text cells. A row is numbered as in a spreadsheet."""
    csv.field_size_limit(limits.LINE_BYTES)
    lines = _Lines(stream)
    rest = iter(lines)
    top = []
    for line in islice(rest, limits.HEADER_ROWS):
        top.append(line)
        if lines.size > limits.MIB:
            break
    above, separator = _layout(top)
    reader = csv.reader(
        chain(top[above:], rest), delimiter=separator, skipinitialspace=True, strict=True
    )
    first, count = above + 1, 0
    try:
        names = column_names(next(reader))
        first, width = first + 1, len(names)
        most = min(limits.BATCH_ROWS, limits.BATCH_CELLS // width)
        # One flat list is cheaper than a list of rows, both to collect and to hand to polars.
        cells: list[str] = []
        full = lines.size + limits.BATCH_BYTES
        for row in reader:
            cells += row if len(row) == width else _fitted(row, width, first + count)
            count += 1
            if count == most or lines.size > full:
                yield _chunk(cells, names, first)
                first, count, cells, full = first + count, 0, [], lines.size + limits.BATCH_BYTES
    except csv.Error as error:
        raise InputError(
            f"row {first + count} has a stray or unclosed quotation mark ({error}). "
            'Inside a quoted cell, write "" for each ".'
        ) from None
    yield _chunk(cells, names, first)


def _layout(top: list[str]) -> tuple[int, str]:
    """How many lines stand above the header, and the separator that splits it best."""
    if not any(line.strip() for line in top):
        raise InputError("It is empty.")
    splits = {
        separator: [next(csv.reader([line[:20_000]], delimiter=separator)) for line in top]
        for separator in _SEPARATORS
    }
    separators = [max(splits, key=lambda each: len(splits[each][n])) for n in range(len(top))]
    above = header_position([splits[separator][n] for n, separator in enumerate(separators)])
    if above is None:
        above = next(n for n, line in enumerate(top) if line.strip())
    return above, separators[above]


def _fitted(row: list[str], width: int, number: int) -> list[str]:
    if any(cell.strip() for cell in row[width:]):
        raise InputError(
            f"row {number} has {len(row)} cells, and the header has {width}. "
            "Put quotation marks around a cell that contains the separator."
        )
    return row[:width] + [""] * (width - len(row))


def _chunk(cells: list[str], names: list[str], first: int) -> Chunk:
    flat = pl.Series(cells, dtype=pl.String)
    frame = pl.DataFrame({name: flat.gather_every(len(names), n) for n, name in enumerate(names)})
    return Chunk(as_written(frame), pl.int_range(first, first + frame.height, eager=True))
