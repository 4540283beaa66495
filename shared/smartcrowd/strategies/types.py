"""Participant types, by binomial tests on how often each person's posts show each strategy."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import polars as pl
from scipy.special import betainc, ndtr

from smartcrowd.arrays import Bools, Floats
from smartcrowd.errors import InputError

BOTH, NEITHER = "both", "neither"
ALPHA = 0.05
#: The other columns and types that a strategy's name stands beside.
_RESERVED = ("participant", "post", "posts", "captain", "type", BOTH, NEITHER)


def participant_types(
    counts: pl.DataFrame, *, typing: Literal["default", "paper"] = "default"
) -> pl.DataFrame:
    """``counts`` (participant, posts, and a count per strategy) with a column ``type`` added.

    The type is the name of the one strategy that a participant favours, "both" for two or more,
    and "neither" for none. People are compared with one another, so pass everyone at once.
    """
    strategies = _strategies_of(counts)
    posts = counts.select("posts").to_numpy().astype(float)
    uses = counts.select(strategies).to_numpy().astype(float)
    wrote = posts[:, 0] > 0
    favours = np.zeros(uses.shape, dtype=bool)
    if wrote.any():
        test = {"default": _above_population, "paper": _algorithm_1}[typing]
        favours[wrote] = test(uses[wrote], posts[wrote])
    favoured = favours.sum(axis=1)
    first = np.array(strategies)[favours.argmax(axis=1)]
    types = np.select([favoured == 0, favoured == 1], [NEITHER, first], BOTH)
    return counts.with_columns(type=pl.Series(types, dtype=pl.String))


def check_strategy_names(names: Iterable[str]) -> None:
    """Refuse a name that would be mistaken for another column or type."""
    for name in names:
        if name in _RESERVED:
            raise InputError(
                f"A strategy cannot be called {name!r}: results use {', '.join(_RESERVED)} for "
                "other things. Rename or remove that column."
            )


def _strategies_of(counts: pl.DataFrame) -> list[str]:
    strategies = [name for name in counts.columns if name not in ("participant", "posts")]
    if not strategies or len(strategies) != counts.width - 2:
        raise InputError(
            f"The counts have the columns {counts.columns}. "
            "They need participant, posts, and a column of counts for each strategy."
        )
    check_strategy_names(strategies)
    for name in strategies:
        impossible = ~counts[name].is_between(0, counts["posts"]).fill_null(False)
        if impossible.any():
            row = counts.filter(impossible).row(0, named=True)
            raise InputError(
                f"Participant {row['participant']!r} has {row[name]} {name} posts out of "
                f"{row['posts']}. A count must lie between 0 and the number of posts."
            )
    return strategies


def _above_population(uses: Floats, posts: Floats) -> Bools:
    """Who uses each strategy more often than all posts together do: (participants, strategies)."""
    return _exceeds(uses, posts - uses, rate=uses.sum(axis=0) / posts.sum())


def _algorithm_1(uses: Floats, posts: Floats) -> Bools:
    """The paper's Algorithm 1, in the reading that docs/strategies.md sets out."""
    with_it = _percentiles(uses / posts)
    without = 100 - with_it
    favours = _exceeds(with_it, without)
    # A lone strategy must also be lacking significantly less than each of the others is.
    lacks_less = _exceeds(without[:, None, :], without[:, :, None])
    stands_out = lacks_less.sum(axis=2) == uses.shape[1] - 1
    several = favours.sum(axis=1, keepdims=True) > 1
    return np.asarray(favours & (stands_out | several))


def _percentiles(values: Floats) -> Floats:
    """Each column's z-scores as counts out of 100: the normal percentile, rounded."""
    varies = np.ptp(values, axis=0) > 0
    z_scores = (values - values.mean(axis=0)) / np.where(varies, values.std(axis=0), np.inf)
    return np.asarray(np.rint(100 * ndtr(z_scores)))


def _exceeds(successes: Floats, failures: Floats, *, rate: Floats | float = 0.5) -> Bools:
    """The one-sided binomial test: whether so many successes are unlikely at this rate."""
    p_values = betainc(successes, failures + 1, rate)
    return np.asarray((successes > 0) & (p_values <= ALPHA))
