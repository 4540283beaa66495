"""A checkpoint's vectors, clusters and types, lined up with the panel."""

from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from smartcrowd.arrays import Floats, Ints
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.errors import InputError
from smartcrowd.geometry import MATRIX_LIMIT, Metric, Spread, unit_rows

NO_GROUP = -1

# Threads would change the rounding of a product, and with it a few seats.
_one_thread = partial(threadpool_limits, 1)


@dataclass(frozen=True)
class Profiles:
    """What posts say of the panel. Arrays have a row for each participant.

    Only the rows of the ``described`` people mean anything. ``types`` indexes ``strategies``, and
    is `NO_GROUP` for someone who shows both or neither.
    """

    described: Ints = field(default_factory=lambda: np.arange(0))
    vectors: Floats = field(default_factory=lambda: np.empty((0, 0)))
    clusters: dict[str, Ints] = field(default_factory=dict)
    strategies: tuple[str, ...] = ()
    types: Ints = field(default_factory=lambda: np.arange(0))

    @classmethod
    def of(cls, checkpoint: Checkpoint, participants: pl.Series) -> Profiles:
        strategies, types = _line_up_types(checkpoint.types, participants)
        if checkpoint.vectors is None:
            if checkpoint.types is None:
                return cls()
            typed = _rows_of(participants, checkpoint.types["participant"]) >= 0
            return cls(np.flatnonzero(typed), strategies=strategies, types=types)
        authors, vectors = checkpoint.vectors.participants, checkpoint.vectors.vectors
        if vectors.ndim != 2 or len(vectors) != len(authors) or not np.isfinite(vectors).all():
            raise InputError(
                f"The vectors, of shape {vectors.shape}, must be one row of finite numbers for "
                f"each of their {len(authors)} participants."
            )
        if authors.is_empty():
            return cls()
        rows = _rows_of(participants, authors)
        clusters = {
            structure: np.where(rows >= 0, found.labels[rows], NO_GROUP)
            for structure, found in checkpoint.clusters.items()
        }
        return cls(np.flatnonzero(rows >= 0), vectors[rows], clusters, strategies, types)

    def spread(self, metric: Metric) -> Spread:
        return self._cosine_spread if metric == "cosine" else self._euclidean_spread

    def similarities(self, people: Ints, others: Ints) -> Floats:
        """Cosine similarities, with shape (people, others)."""
        if len(self.vectors) <= MATRIX_LIMIT:
            return self._similarity_matrix[people].take(others, axis=1)
        with _one_thread():
            return np.asarray(self.unit_vectors[people] @ self.unit_vectors[others].T)

    @cached_property
    def unit_vectors(self) -> Floats:
        return unit_rows(self.vectors)

    @cached_property
    def _similarity_matrix(self) -> Floats:
        with _one_thread():
            return np.asarray(self.unit_vectors @ self.unit_vectors.T)

    @cached_property
    def _cosine_spread(self) -> Spread:
        with _one_thread():
            return Spread(self.vectors, "cosine")

    @cached_property
    def _euclidean_spread(self) -> Spread:
        with _one_thread():
            return Spread(self.vectors, "euclidean")


def _rows_of(participants: pl.Series, authors: pl.Series) -> Ints:
    """Where each participant is among the ``authors``, or -1."""
    rows = pl.int_range(len(authors), eager=True)
    return participants.replace_strict(authors, rows, default=-1, return_dtype=pl.Int64).to_numpy()


def _line_up_types(
    types: pl.DataFrame | None, participants: pl.Series
) -> tuple[tuple[str, ...], Ints]:
    if types is None:
        return (), np.arange(0)
    strategies = sorted(set(types.columns) - {"participant", "type", "posts"})
    codes = [strategies.index(kind) if kind in strategies else NO_GROUP for kind in types["type"]]
    return tuple(strategies), np.array([*codes, NO_GROUP])[
        _rows_of(participants, types["participant"])
    ]
