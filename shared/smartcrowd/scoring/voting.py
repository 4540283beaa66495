"""The wisdom score of both papers: the points won by a crowd's most-voted option."""

import numpy as np

from smartcrowd.arrays import Floats, Ints

_CELLS_AT_ONCE = 2_000_000
#: Up to this many options, comparing bytes with each of them is faster than one `bincount`.
_FEW_OPTIONS = 32
#: Sums of weights that differ by rounding alone are a tie.
_ROUNDING = 1e-9


def wisdom_scores(
    votes: Ints,
    points: Floats,
    *,
    weights: Floats | None = None,
    coin: np.random.Generator | None = None,
) -> Floats:
    """Points won by each crowd's most-voted option, with shape (crowds,).

    ``votes`` has shape (crowds, size) and indexes ``points``; ``weights`` has one for each seat.
    A tie scores the mean of the tied options: the expectation of the papers' toss of a ``coin``.
    """
    step = max(1, _CELLS_AT_ONCE // len(points))
    scores = np.empty(len(votes))
    for start in range(0, len(votes), step):
        counts = _tally(votes[start : start + step], len(points), weights)
        most = counts.max(axis=0)
        winners = counts >= (most if weights is None else most * (1 - _ROUNDING))
        if coin is None:
            tied = winners.sum(axis=0, dtype=np.min_scalar_type(len(points)))
            scores[start : start + step] = np.einsum("o,oc->c", points, winners) / tied
        else:
            toss = coin.integers(winners.sum(axis=0))
            scores[start : start + step] = points[(winners.cumsum(axis=0) > toss).argmax(axis=0)]
    return scores


def _tally(votes: Ints, options: int, weights: Floats | None) -> Ints | Floats:
    """The votes for each option, with shape (options, crowds)."""
    crowds, size = votes.shape
    if weights is None and options <= _FEW_OPTIONS and crowds > size:
        by_seat = np.ascontiguousarray(votes.T)
        counts = np.empty((options, crowds), np.min_scalar_type(size))
        for option in range(options):
            (by_seat == option).view(np.uint8).sum(axis=0, dtype=counts.dtype, out=counts[option])
        return counts
    cells = votes * np.intp(crowds) + np.arange(crowds)[:, None]
    each_vote = None if weights is None else np.tile(weights, crowds)
    return np.bincount(cells.ravel(), each_vote, options * crowds).reshape(options, crowds)
