"""Excel workbooks, with a table on each sheet."""

import logging
import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import fastexcel
import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.tables.headers import header_position
from smartcrowd.tables.spreadsheet import as_written
from smartcrowd_services.files import limits
from smartcrowd_services.files.chunks import Chunk, column_names
from smartcrowd_services.files.unpacking import check_zip

# A cell that holds something, rather than only a colour or a border.
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]+)(\d{1,10})["'][^<>]*(?<!/)>""")


def workbook_chunks(path: Path, report: Callable[[str], None]) -> Iterator[Chunk]:
    """The cells of each visible sheet that has a header."""
    _check_size(path)
    # It would warn of every empty column.
    logging.getLogger("fastexcel").setLevel(logging.ERROR)
    try:
        workbook = fastexcel.read_excel(path.read_bytes())
        found = False
        for name in workbook.sheet_names:
            for chunk in _sheet_chunks(workbook, name, report):
                found = True
                yield chunk
    except fastexcel.FastExcelError as error:
        raise InputError(f"It cannot be read as a workbook ({error}).") from None
    if not found:
        raise InputError("No sheet has a header row. docs/data.md lists the tables' columns.")


def _sheet_chunks(
    workbook: fastexcel.ExcelReader, name: str, report: Callable[[str], None]
) -> Iterator[Chunk]:
    top = workbook.load_sheet(
        name, header_row=None, skip_rows=0, n_rows=limits.HEADER_ROWS, dtypes="string"
    )
    rows = top.to_polars().fill_null("").rows()
    above = header_position(rows)
    if above is None or top.visible != "visible":
        if rows:
            report(f"sheet {name!r} is hidden or has no header row.")
        return
    # Read again below the header, so that numbers and times keep their types and precision.
    body = workbook.load_sheet(name, header_row=above, schema_sample_rows=None).to_polars()
    body = as_written(body.rename(dict(zip(body.columns, column_names(rows[above]), strict=True))))
    for start in range(0, max(body.height, 1), limits.BATCH_ROWS):
        cells, first = body.slice(start, limits.BATCH_ROWS), above + 2 + start
        numbers = pl.int_range(first, first + cells.height, eager=True)
        yield Chunk(cells, numbers, title=name, place=f"sheet {name!r}")


def _check_size(path: Path) -> None:
    """A sheet is held as a full rectangle, so one far-off cell could use up all memory."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        check_zip(members)
        if sum(member.file_size for member in members) > limits.DOCUMENT_BYTES:
            raise InputError(
                f"It unpacks to over {limits.DOCUMENT_BYTES // limits.MIB} MiB. Save it as CSV."
            )
        for member in members:
            width = height = 0
            columns = set()
            for cell in _FILLED_CELL.finditer(archive.read(member)):
                columns.add(cell[1])
                height = max(height, int(cell[2]))
            for letter in max(columns, key=lambda name: (len(name), name), default=b"")[:7]:
                width = width * 26 + letter - ord("A") + 1
            if width * height > limits.SHEET_CELLS:
                raise InputError(
                    f"A sheet spans {height:,} rows and {width:,} columns, and the limit is "
                    f"{limits.SHEET_CELLS:,} cells. Delete stray cells, or save it as CSV."
                )
