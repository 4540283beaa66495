"""Intervals that resample rounds, the unit of luck that all crowds share."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtrit

from smartcrowd.arrays import Floats

RESAMPLES = 4_000


@dataclass(frozen=True)
class Interval:
    """A mean difference and its 95% interval, which fewer than two rounds cannot give."""

    difference: float
    low: float | None
    high: float | None


def paired_interval(differences: Floats, rng: np.random.Generator) -> Interval:
    """The mean of per-round differences, with an expanded percentile bootstrap interval.

    Plain percentiles are too narrow for a season's worth of rounds, so the tails are those at
    which a normal sample would give Student's interval.
    """
    rounds = len(differences)
    mean = float(np.mean(differences))
    if rounds < 2:
        return Interval(mean, None, None)
    means = differences[rng.integers(rounds, size=(RESAMPLES, rounds))].mean(axis=1)
    tail = ndtr(np.sqrt(rounds / (rounds - 1)) * stdtrit(rounds - 1, 0.025))
    low, high = np.quantile(means, [tail, 1 - tail])
    return Interval(mean, float(low), float(high))
