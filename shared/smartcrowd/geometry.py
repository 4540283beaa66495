"""The two distances of the 2019 paper, between people and within crowds."""

from typing import Literal, get_args

import numpy as np

from smartcrowd.arrays import Floats, Ints

Metric = Literal["cosine", "euclidean"]
METRICS: tuple[Metric, ...] = get_args(Metric)

#: Above this many people, nothing builds a people-by-people matrix.
MATRIX_LIMIT = 3_000
_CELLS_AT_ONCE = 4_000_000
#: Look-ups in a matrix are quickest in batches this many times smaller.
_CACHE_MARGIN = 40


def unit_rows(vectors: Floats) -> Floats:
    """The vectors scaled to length one. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    unit: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return unit


def distances(left: Floats, right: Floats, metric: Metric) -> Floats:
    """From each of (..., m, d) vectors to each of (..., n, d), with shape (..., m, n)."""
    if metric == "cosine":
        apart: Floats = 1 - unit_rows(left) @ unit_rows(right).mT
        return np.maximum(apart, 0, out=apart)
    # Uncentred word vectors lie close together, far from zero, where squares lose their precision.
    origin = right.mean(axis=-2, keepdims=True)
    left, right = left - origin, right - origin
    squares = left @ (-2 * right.mT)
    squares += np.vecdot(left, left)[..., :, None]
    squares += np.vecdot(right, right)[..., None, :]
    lengths: Floats = np.sqrt(np.maximum(squares, 0, out=squares), out=squares)
    return lengths


def distance_matrix(vectors: Floats, metric: Metric) -> Floats:
    matrix = distances(vectors, vectors, metric)
    np.fill_diagonal(matrix, 0)
    return matrix


class Spread:
    """Measures crowds by the average distance between their members."""

    def __init__(self, vectors: Floats, metric: Metric) -> None:
        self._vectors = vectors
        self._metric = metric
        self._matrix = distance_matrix(vectors, metric) if len(vectors) <= MATRIX_LIMIT else None

    def __call__(self, crowds: Ints) -> Floats:
        """One average for each row of ``crowds``, which has shape (crowds, size)."""
        size = crowds.shape[1]
        if size < 2:
            return np.zeros(len(crowds))
        width = _CACHE_MARGIN if self._matrix is not None else max(size, self._vectors.shape[1])
        batches = np.array_split(crowds, 1 + crowds.size * width // _CELLS_AT_ONCE)
        averages: Floats = np.concatenate([self._total(batch) for batch in batches])
        averages /= size * (size - 1) / 2
        return averages

    def _total(self, crowds: Ints) -> Floats:
        if self._matrix is None:
            members = self._vectors[crowds]
            pairs = np.triu(distances(members, members, self._metric), 1)
            return np.asarray(pairs.sum(axis=(1, 2)))
        # Seat by seat, so that the indices stay in the processor's cache.
        seats = np.ascontiguousarray(crowds, np.intp)
        total = np.zeros(len(crowds))
        for seat in range(1, seats.shape[1]):
            cells = seats[:, :seat] + seats[:, seat, None] * len(self._matrix)
            total += self._matrix.take(cells).sum(axis=1)
        return total
