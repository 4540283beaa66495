"""Times, however they are spelt. A time without a zone is UTC."""

import polars as pl

from smartcrowd.tables.schema import INSTANT

_MACHINE_FORMATS = ("%Y-%m-%dT%H:%M:%S%.fZ", "%Y-%m-%dT%H:%M:%S%.f%:z", "%a %b %d %H:%M:%S %z %Y")
_CLOCK = (
    r"(?:t|\b)(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?\s*"
    r"(?:(?<half>[ap])\.?m\b\.?)?\s*(?<zone>z\b|utc|gmt|bst|ces?t)?\s*"
    r"(?:(?<sign>[+-])(?<zone_hours>\d\d?):?(?<zone_minutes>\d\d)?\b)?"
)
_ZONE_HOURS = {"bst": 1, "cet": 1, "cest": 2}
_DAY_FILLER = r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of)\b"
_SLASHED = r"^\d\d?[/-]\d\d?[/-](?:\d\d){1,2}\b"
_SPREADSHEET_DAYS_AT_1970 = 25_569


def read_times(cells: pl.Series) -> pl.Series:
    """Instants, with null for each cell that cannot be read or could be read in two ways."""
    if isinstance(cells.dtype, pl.Datetime | pl.Date):
        times = cells.cast(INSTANT)
    else:
        times = _from_text(cells.cast(pl.String))
    # Outside these years a time is a slip, such as a year of two digits taken literally.
    return times.set(~times.dt.year().is_between(1900, 2999).fill_null(True), None)


def why_not_a_time(cell: str) -> str:
    if pl.Series([cell]).str.contains(_SLASHED).item():
        return (
            "is not a date, or does not show whether the day or the month comes first. "
            "Write the year first, as in 2025-08-15 17:30"
        )
    return "is not a time. Write it as 2025-08-15 17:30, in UTC or with an offset such as +01:00"


def _from_text(cells: pl.Series) -> pl.Series:
    times = pl.Series(dtype=INSTANT).extend_constant(None, len(cells))
    for spelling in _MACHINE_FORMATS:
        sample = cells.filter(times.is_null()).drop_nulls().head(20)
        if _parsed(sample, spelling).is_not_null().any():
            times = times.fill_null(_parsed(cells, spelling))
    left = (times.is_null() & cells.is_not_null()).arg_true()
    if left.is_empty():
        return times
    others = cells.gather(left)
    counted = _from_counts(others)
    return times.scatter(
        left, counted.fill_null(_from_words(others)) if counted.has_nulls() else counted
    )


def _parsed(cells: pl.Series, spelling: str) -> pl.Series:
    return cells.str.to_datetime(
        spelling, time_unit="us", time_zone="UTC", strict=False, cache=False
    )


def _from_counts(cells: pl.Series) -> pl.Series:
    """Unix seconds or milliseconds, or a spreadsheet's days: their ranges lie far apart."""
    count = pl.lit(cells.cast(pl.Float64, strict=False))
    microseconds = (
        pl.when(count.is_between(30_000, 80_000))
        .then(((count - _SPREADSHEET_DAYS_AT_1970) * 86_400).round() * 1e6)
        .when(count.is_between(1e8, 1e10))
        .then(count * 1e6)
        .when(count.is_between(1e11, 1e13))
        .then(count * 1e3)
    )
    return pl.select(microseconds.round().cast(pl.Int64).cast(INSTANT)).to_series()


def _from_words(cells: pl.Series) -> pl.Series:
    cells = cells.str.to_lowercase()
    days = cells.str.replace(_CLOCK, " ").str.strip_chars(" ,")
    distinct = days.unique()
    midnights = days.replace_strict(distinct, _midnights(distinct), return_dtype=INSTANT)

    def number(name: str) -> pl.Expr:
        return pl.col(name).str.replace(",", ".").cast(pl.Float64, strict=False).fill_null(0)

    half = pl.col("half").replace_strict({"a": 0, "p": 12}, default=None)
    hour = pl.coalesce(number("hour") % 12 + half, number("hour"))
    ahead = pl.col("zone").replace_strict(_ZONE_HOURS, default=0) * 60 + pl.when(
        pl.col("sign") == "-"
    ).then(-1).otherwise(1) * (number("zone_hours") * 60 + number("zone_minutes"))
    seconds = (hour * 60 + number("minute") - ahead) * 60 + number("second")
    on_the_dial = (number("hour") < 24) & (number("minute") < 60) & (number("second") < 61)
    elapsed = pl.when(on_the_dial, ahead.abs() <= 14 * 60).then((seconds * 1e6).round())
    clocks = cells.str.extract_groups(_CLOCK).struct.unnest()
    return midnights + clocks.select(elapsed.cast(pl.Int64).cast(pl.Duration("us"))).to_series()


def _midnights(days: pl.Series) -> pl.Series:
    """Reads dates. 01/02/2024 follows the order that the others prove, and is null otherwise."""
    days = days.str.replace_all(_DAY_FILLER, "").str.strip_chars(" ,.")
    words = (
        days.str.replace_all(r"(\d)(?:st|nd|rd|th)\b", "$1")
        .str.replace(r"\bsept\b", "sep")
        .str.replace_all(r"[\s,./-]+", " ")
    )

    def year_last(start: str) -> pl.Series:
        return _parsed(words, f"{start} %y").fill_null(_parsed(words, f"{start} %Y"))

    slashed = days.str.contains(_SLASHED)
    day_first, month_first = year_last("%d %m"), year_last("%m %d")
    proves_day_first = (slashed & day_first.is_not_null() & month_first.is_null()).any()
    proves_month_first = (slashed & month_first.is_not_null() & day_first.is_null()).any()
    if proves_day_first != proves_month_first:
        either = day_first if proves_day_first else month_first
    else:
        either = day_first.set(day_first.ne_missing(month_first), None)
    return pl.select(
        pl.when(slashed)
        .then(either)
        .when(words.str.contains(r"^\d{4} "))
        .then(_parsed(words, "%Y %m %d").fill_null(_parsed(words, "%Y %B %d")))
        .when(words.str.contains(r"^\d{8}$"))
        .then(_parsed(words, "%Y%m%d"))
        # Only countries that put the day first write 01.02.2024.
        .when(days.str.contains(r"^\d\d?\. ?\d\d?\. ?\d+$"))
        .then(day_first)
        .when(words.str.contains(r"\d \d\d+$|[a-z] \d\d+$") & (words.str.count_matches(" ") == 2))
        .then(year_last("%d %B").fill_null(year_last("%B %d")))
    ).to_series()
