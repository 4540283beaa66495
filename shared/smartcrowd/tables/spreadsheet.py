"""Keeps people's text from running as a formula when a CSV file is opened in a spreadsheet."""

import polars as pl

# Text that already starts with apostrophes gains one more, so that the change can be undone.
_FORMULA = r"['\s]*[=+\-@＝＋－＠\t\r]"


def spreadsheet_safe(frame: pl.DataFrame) -> pl.DataFrame:
    """Puts an apostrophe before each text cell that a spreadsheet would take for a formula."""
    text = pl.selectors.string(include_categorical=True) | pl.selectors.enum()
    return frame.with_columns(text.cast(pl.String).str.replace(f"^({_FORMULA})", "'$1"))


def as_written(frame: pl.DataFrame) -> pl.DataFrame:
    """Undoes `spreadsheet_safe`."""
    marked = [
        name
        for name in frame.select(pl.col(pl.String)).columns
        if frame[name].str.starts_with("'").any()
    ]
    return frame.with_columns(frame[name].str.replace(f"^'({_FORMULA})", "$1") for name in marked)
