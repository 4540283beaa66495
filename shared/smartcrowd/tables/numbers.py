"""Numbers, with either decimal mark."""

import polars as pl

_WITH_POINT = r"^[+-]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d*)?(?:[eE][+-]?\d+)?$"
_WITH_COMMA = r"^[+-]?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?(?:[eE][+-]?\d+)?$"
_THREE_DECIMALS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"
_PERCENTAGES = ("selected_percent", "chance_of_playing")
# These are whole numbers, so 1.234 and 1,234 are both 1234.
_COUNTS = ("rank", "managers", "transfers_in", "transfers_out", "season_minutes")


def read_numbers(cells: pl.Series) -> pl.Series:
    """Finite floats, with null for each cell that cannot be read or could be read in two ways.

    The series' name is its column, which says what "50%" and "1,234" mean.
    """
    numbers = cells.cast(pl.Float64, strict=False)
    if cells.dtype == pl.String and (
        numbers.null_count() > cells.null_count()
        or (cells.name in _COUNTS and cells.str.contains(_THREE_DECIMALS).any())
    ):
        numbers = _from_words(cells)
    return numbers.set(~numbers.is_finite().fill_null(True), None)


def why_not_a_number(cell: str) -> str:
    if pl.Series([cell]).str.contains(_THREE_DECIMALS).item():
        return (
            "could have a decimal mark or a thousands separator. "
            "Write numbers as 1234.5, without thousands separators"
        )
    return "is not a finite number. Write numbers as 1234.5"


def _from_words(cells: pl.Series) -> pl.Series:
    bare = (
        cells.str.replace(r"^£(.*?)m?$", "$1")
        .str.replace(r"\s*%$", "")
        .str.replace(r"^[−–]", "-")
        .str.replace_all(r"[\s'’](\d{3})\b", "$1")
    )
    with_point = bare.str.extract(_WITH_POINT, 0).str.replace_all(",", "", literal=True)
    with_comma = bare.str.extract(_WITH_COMMA, 0).str.replace_many([".", ","], ["", "."])
    point, comma = (text.cast(pl.Float64, strict=False) for text in (with_point, with_comma))
    # A cell that reads in one way only shows how the column's other cells are meant.
    proves_point = (point.is_not_null() & comma.is_null()).any()
    proves_comma = (comma.is_not_null() & point.is_null()).any()
    if proves_point != proves_comma:
        numbers = point if proves_point else comma
    else:
        doubtful = bare.str.contains(_THREE_DECIMALS) & (bare.str.contains(",") | proves_comma)
        numbers = point.fill_null(comma).set(doubtful.fill_null(False), None)
    if cells.name in _COUNTS:
        grouped = bare.str.extract(_THREE_DECIMALS, 0).str.replace(r"[.,]", "")
        numbers = grouped.cast(pl.Float64, strict=False).fill_null(numbers)
    if cells.name in _PERCENTAGES:
        return numbers
    return (numbers / 100).zip_with(cells.str.ends_with("%").fill_null(False), numbers)
