"""What each file format's reader hands on: some rows of cells, not yet fitted to a table."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd_services.files import limits


@dataclass(frozen=True)
class Chunk:
    cells: pl.DataFrame
    #: The number of each row, as its owner sees it in a spreadsheet or an editor.
    rows: pl.Series
    #: What names the table, if the file's name does not.
    title: str | None = None
    #: Where in the file the rows are, for messages.
    place: str | None = None
    #: Whether these are posts from a stream or an export, of which a bad one is only skipped.
    is_stream: bool = False


def column_names(header: Sequence[str]) -> list[str]:
    """Distinct names for a header's cells. Padding keeps a repeated name recognisable as one."""
    if len(header) > limits.COLUMNS:
        raise InputError(f"It has {len(header):,} columns, and the limit is {limits.COLUMNS:,}.")
    names: dict[str, None] = {}
    for cell in header:
        name = cell.strip()
        # Polars takes "*" and "^...$" for patterns.
        while name in names or name.endswith(("*", "$")):
            name += " "
        names[name] = None
    return list(names)
