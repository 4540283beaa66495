"""Ids, lists of ids, rounds and seasons: text with one spelling for each thing."""

import polars as pl

LONGEST_ID = 1_000

_ROUNDED = r"^\d(?:[.,]\d+)?[eE]\+\d+$"
_FORMATTED_NUMBER = r"^(?:\d+\.00?|[1-9]\d{0,2}(?:[,. ]\d{3}){1,2})$"
_JSON_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-cefA-CEF][0-9a-fA-F]{3})*"'
_JSON_STRINGS = rf"^\[ *{_JSON_STRING}(?: *, *{_JSON_STRING})* *\]$"
_ROUND = r"^(?i:gw|game ?week|week|round)?[\s_#-]*0*(\d+)(?:[.,]0+)?$"
# A spreadsheet turns the season 2011-12 into the first of December 2011.
_SEASON = (
    r"^(?<century>19|20)?(?<start>[0-9]{2}) ?[-/–_] ?(?:19|20)?(?<end>[0-9]{2})"
    r"(?:-01(?: 00:00:00\S*)?)?$"
)
_CHIPS = {
    spelling: chip
    for chip, others in {
        "3xc": "tc triplecaptain",
        "bboost": "bb benchboost",
        "freehit": "fh",
        "wildcard": "wc",
    }.items()
    for spelling in (chip, *others.split())
}


def read_ids(cells: pl.Series) -> pl.Series:
    """Ids, with null for each that is too long or that a spreadsheet has rounded to 1.2E+18.

    An id that was formatted as a number, such as 118748.0 or 118,748, loses the formatting.
    """
    ids = cells.cast(pl.String)
    spoilt = ids.str.contains(_ROUNDED) | (ids.str.len_bytes() > LONGEST_ID)
    formatted = ids.str.contains(_FORMATTED_NUMBER).fill_null(False)
    if formatted.any():
        ids = ids.str.replace_all(r"\.00?$|[,. ]", "").zip_with(formatted, ids)
    return ids.set(spoilt.fill_null(False), None)


def why_not_an_id(cell: str) -> str:
    if len(cell.encode()) > LONGEST_ID:
        return f"is longer than the {LONGEST_ID:,} bytes that an id may have"
    return "is an id that has lost digits by being stored as a number. Store the column as text"


def read_id_lists(cells: pl.Series) -> pl.Series:
    """Splits at commas, semicolons, bars or line breaks; in a cell with none of them, at spaces."""
    if cells.dtype == pl.String:
        cell = pl.first()
        bare = cell.str.strip_chars("[]")
        cells = (
            cells.to_frame()
            .select(
                pl.coalesce(
                    cell.str.extract(_JSON_STRINGS, 0).str.json_decode(pl.List(pl.String)),
                    pl.when(bare.str.contains(r"[,;|\n]"))
                    .then(bare.str.replace_all(r"""['"]?\s*[,;|\n]\s*['"]?""", ","))
                    .otherwise(bare.str.replace_all(r"""['"]?\s+['"]?""", ","))
                    .str.strip_chars("'\"")
                    .str.split(","),
                )
            )
            .to_series()
        )
    elif not cells.dtype.is_nested():
        cells = read_ids(cells).str.split(" ")
    item = pl.element().str.normalize("NFKC").str.strip_chars()
    return cells.cast(pl.List(pl.String)).list.eval(item.filter(item != ""))


def read_rounds(cells: pl.Series) -> pl.Series:
    """Reads "GW5", "Gameweek 05" and "5.0" as "5". Any other name is kept."""
    return read_ids(cells.cast(pl.String).str.replace(_ROUND, "$1"))


def read_seasons(cells: pl.Series) -> pl.Series:
    """Reads "2025/26", "2025-2026" and "25/26" as "2025-26". Any other name is kept."""
    names = read_ids(cells)
    distinct = names.drop_nulls().unique()
    start, end = pl.col("start"), pl.col("end")
    spelt = distinct.str.extract_groups(_SEASON).struct.unnest()
    usual = spelt.select(
        pl.when((start.cast(pl.Int32) + 1) % 100 == end.cast(pl.Int32))
        .then(pl.col("century").fill_null("20") + start + "-" + end)
        .otherwise(distinct)
    )
    return names.replace(distinct, usual.to_series())


def read_chips(cells: pl.Series) -> pl.Series:
    """Reads "Free Hit", "TC" and the like as the game's own names. Any other is kept."""
    letters = cells.str.to_lowercase().str.replace_all(r"[\W_]", "")
    known = letters.replace_strict(_CHIPS, default=None, return_dtype=pl.String)
    return known.fill_null(cells.str.to_lowercase())
