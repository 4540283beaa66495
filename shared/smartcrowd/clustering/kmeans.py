"""K-means with all its restarts in one array.

A sweep runs it 29 times on narrow data, where importing and calling scikit-learn's would take
longer than the arithmetic.
"""

import numpy as np

from smartcrowd.arrays import Floats, Ints

_RESTARTS = 5
_CANDIDATES = 4
_MOST_STEPS = 30


def kmeans(points: Floats, count: int, rng: np.random.Generator) -> Ints:
    """The tightest labelling found for (n, d) points. Coinciding points can leave labels unused."""
    centres = _spread_centres(points, count, rng)
    one_hot = np.eye(count, dtype=points.dtype)
    labels = nearest_centre(points, centres)
    for _ in range(_MOST_STEPS):
        members = one_hot.take(labels, axis=0).mT
        sizes = members.sum(axis=-1, keepdims=True)
        np.divide(members @ points, sizes, out=centres, where=sizes > 0)
        previous, labels = labels, nearest_centre(points, centres)
        if np.array_equal(labels, previous):
            break
    errors = points - centres[np.arange(_RESTARTS)[:, None], labels]
    tightest: Ints = labels[np.vecdot(errors, errors).sum(axis=1).argmin()]
    return tightest


def nearest_centre(points: Floats, centres: Floats) -> Ints:
    """For (n, d) points and (..., k, d) centres, positions with shape (..., n)."""
    closeness = points @ centres.mT
    closeness -= np.vecdot(centres, centres)[..., None, :] / 2
    nearest: Ints = closeness.argmax(axis=-1)
    return nearest


def _spread_centres(points: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Greedy k-means++, with shape (restarts, count, d)."""
    squares = np.vecdot(points, points)
    restarts = np.arange(_RESTARTS)

    def gaps_to(rows: Ints) -> Floats:
        gaps: Floats = (-2 * points[rows.ravel()] @ points.T).reshape(*rows.shape, -1)
        gaps += squares
        gaps += squares[rows][..., None]
        return gaps

    chosen = [rng.integers(len(points), size=_RESTARTS)]
    gaps = gaps_to(chosen[0])
    for _ in range(count - 1):
        running = gaps.clip(0).cumsum(axis=1)
        marks = rng.random((_RESTARTS, _CANDIDATES)) * running[:, -1:]
        candidates = np.array(
            [*map(np.searchsorted, running, marks.astype(running.dtype), strict=True)]
        )
        left = np.minimum(gaps_to(candidates), gaps[:, None])
        best = left.sum(axis=-1).argmin(axis=1)
        chosen.append(candidates[restarts, best])
        gaps = left[restarts, best]
    return points[np.transpose(chosen)]
