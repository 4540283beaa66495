"""Tests over rounds, and the allowance for having tried many methods."""

import numpy as np
from scipy.special import stdtr, stdtrit

from smartcrowd.arrays import Floats

ALPHA = 0.05
POWER = 0.8


def rounds_p_value(differences: Floats) -> float:
    """The two-sided p-value of a paired t-test on per-round differences.

    It is never below the chance that every round with a difference falls the same way, so a few
    rounds that happen to agree closely prove nothing.
    """
    decisive = np.count_nonzero(differences)
    if decisive < 2:
        return 1.0
    error = _standard_error(differences)
    t = abs(differences.mean()) / error if error else np.inf
    return float(max(2 * stdtr(len(differences) - 1, -t), 0.5 ** (decisive - 1)))


def detectable_effect(differences: Floats, comparisons: int) -> float | None:
    """The smallest true difference that these rounds would show four times in five.

    None if the differences do not vary, and so say nothing of the noise.
    """
    if len(differences) < 2 or np.ptp(differences) == 0:
        return None
    quantiles = stdtrit(len(differences) - 1, [1 - ALPHA / (2 * comparisons), POWER])
    return float(quantiles.sum() * _standard_error(differences))


def holm(p_values: dict[str, float]) -> dict[str, float]:
    """Holm's adjustment: the chance of any false alarm among them all stays within the level."""
    adjusted, highest = {}, 0.0
    for passed, name in enumerate(sorted(p_values, key=p_values.__getitem__)):
        highest = max(highest, p_values[name] * (len(p_values) - passed))
        adjusted[name] = min(highest, 1.0)
    return adjusted


def _standard_error(differences: Floats) -> float:
    return float(differences.std(ddof=1) / np.sqrt(len(differences)))
