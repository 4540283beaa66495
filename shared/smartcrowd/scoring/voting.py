"""The wisdom score of both papers: the points won by a crowd's most-voted option."""

import numpy as np

from smartcrowd.arrays import Bools, Floats, Ints

_CELLS_AT_ONCE = 1_000_000
#: Below this many crowds, counting everything is faster than counting the favourites first.
_MANY_CROWDS = 500
_MOST_FAVOURITES = 16
#: Favourites are counted until no more than this share of the crowds is still undecided.
_UNDECIDED_SHARE = 0.03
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
    if weights is None and len(votes) >= _MANY_CROWDS:
        favourites, counts, undecided = _tally_favourites(votes)
        scores = _winning_points(counts, points[favourites], coin)
        remaining = np.flatnonzero(undecided)
    else:
        scores, remaining = np.empty(len(votes)), np.arange(len(votes))
    step = max(1, _CELLS_AT_ONCE // len(points))
    for start in range(0, len(remaining), step):
        rows = remaining[start : start + step]
        scores[rows] = _winning_points(_tally(votes[rows], len(points), weights), points, coin)
    return scores


def _tally(votes: Ints, options: int, weights: Floats | None) -> Ints | Floats:
    """The votes for each option, with shape (options, crowds)."""
    crowds = len(votes)
    cells = votes * np.intp(crowds) + np.arange(crowds)[:, None]
    each_vote = None if weights is None else np.tile(weights, crowds)
    return np.bincount(cells.ravel(), each_vote, options * crowds).reshape(options, crowds)


def _tally_favourites(votes: Ints) -> tuple[Ints, Ints, Bools]:
    """The few options that decide most crowds, their votes, and the crowds left undecided.

    People herd, so a crowd's leader soon has more votes than are left to count.
    """
    crowds, size = votes.shape
    by_seat = np.ascontiguousarray(votes.T)
    sampled = np.bincount(by_seat[:, :: crowds // 100].ravel())
    favourites = np.argsort(-sampled, kind="stable")[:_MOST_FAVOURITES]
    counts = np.empty((len(favourites), crowds), np.min_scalar_type(size))
    lead, uncounted = np.zeros(crowds, counts.dtype), np.full(crowds, size, counts.dtype)
    for counted, (option, count) in enumerate(zip(favourites.tolist(), counts, strict=True), 1):
        np.add.reduce((by_seat == option).view(np.uint8), dtype=count.dtype, out=count)
        uncounted -= count
        undecided = uncounted >= np.maximum(lead, count, out=lead)
        if np.count_nonzero(undecided) <= _UNDECIDED_SHARE * crowds:
            return favourites[:counted], counts[:counted], undecided
    return favourites, counts, undecided


def _winning_points(
    counts: Ints | Floats, points: Floats, coin: np.random.Generator | None
) -> Floats:
    most = counts.max(axis=0)
    winners = counts >= (most * (1 - _ROUNDING) if counts.dtype.kind == "f" else most)
    tied = winners.view(np.uint8).sum(axis=0, dtype=np.min_scalar_type(len(points)))
    if coin is None:
        return np.asarray(np.einsum("o,oc->c", points, winners) / tied)
    tossed: Ints = (winners.cumsum(axis=0) > coin.integers(tied)).argmax(axis=0)
    return points[tossed]
