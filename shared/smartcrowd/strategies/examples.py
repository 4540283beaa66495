"""Labelled posts to train on: a ``text`` column, and a column of 0 and 1 for each strategy."""

from importlib.resources import files

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.strategies.types import check_strategy_names

_LABELS = {"0": False, "0.0": False, "false": False, "1": True, "1.0": True, "true": True}


def shipped_examples() -> pl.DataFrame:
    """Model-written FPL posts, with the columns text, popular and differential.

    Players and clubs of ten seasons were drawn into them at random, so no name decides a label.
    """
    return pl.read_csv(files(__package__).joinpath("examples.csv").read_bytes())


def texts_and_labels(examples: pl.DataFrame, *, at_least: int) -> tuple[pl.Series, pl.DataFrame]:
    """The texts, and a Boolean column per strategy that holds each label ``at_least`` times.

    The rows are sorted, so that their order in a file changes no model.
    """
    if "text" not in examples.columns or examples.width < 2:
        raise InputError(
            f"The examples have the columns {examples.columns}. "
            "They need one named 'text', and a column of 0 and 1 for each strategy."
        )
    check_strategy_names(examples.columns)
    labels = [_labels(column, at_least) for column in examples.drop("text")]
    ordered = pl.DataFrame([examples["text"].cast(pl.String), *labels]).sort(pl.all())
    return ordered["text"], ordered.drop("text")


def _labels(column: pl.Series, at_least: int) -> pl.Series:
    spelt = column.cast(pl.String).str.strip_chars().str.to_lowercase()
    labels = spelt.replace_strict(_LABELS, default=None, return_dtype=pl.Boolean)
    if labels.has_nulls():
        row = labels.is_null().arg_true()[0]
        found = "nothing" if column[row] is None else repr(column[row])
        raise InputError(
            f"Column {column.name!r} has {found} in example {row + 1}. Every column but 'text' "
            "is a strategy and must hold only 0 and 1: correct the value or remove the column."
        )
    ones, zeros = labels.sum(), (~labels).sum()
    if min(ones, zeros) < at_least:
        raise InputError(
            f"Strategy {column.name!r} has too few examples: {ones} labelled 1 and {zeros} "
            f"labelled 0. Label more posts, until there are at least {at_least} of each."
        )
    return labels
