"""Clusters of participants, their number chosen by silhouette: step P2 of the 2019 paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, get_args

import numpy as np
from threadpoolctl import threadpool_limits

from smartcrowd.arrays import Floats, Ints
from smartcrowd.clustering.kmeans import kmeans, nearest_centre
from smartcrowd.clustering.low_rank import low_rank_affinity
from smartcrowd.clustering.silhouette import silhouette
from smartcrowd.clustering.spectral import affinity, spectral_embeddings
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.geometry import MATRIX_LIMIT, METRICS, Metric, distance_matrix, unit_rows
from smartcrowd.settings import ClusterSettings

Structure = Literal["cosine", "euclidean", "multi-view"]
STRUCTURES: tuple[Structure, ...] = get_args(Structure)

#: Squares of anything larger would overflow single precision.
_LARGEST_VALUE = 1e15


@dataclass(frozen=True)
class Clusters:
    """A label for each row of the vectors. Cluster 0 is the largest."""

    structure: Structure
    labels: Ints
    #: The silhouette of each count that was tried.
    silhouettes: dict[int, float]

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1


def find_clusters(
    vectors: Floats, structure: Structure, settings: ClusterSettings, rng: np.random.Generator
) -> Clusters:
    """Spectral clusters of (people, dimensions) vectors, under one distance or under both.

    Above `MATRIX_LIMIT` people, that many random landmarks are clustered, and everyone else joins
    the cluster with the nearest centre.
    """
    _check(vectors, structure, settings)
    metrics = METRICS if structure == "multi-view" else (structure,)
    landmarks = np.sort(rng.permutation(len(vectors))[:MATRIX_LIMIT])
    with threadpool_limits(1):  # Threads would change the rounding, and with it a few labels.
        labellings, silhouettes = _sweep(vectors[landmarks], metrics, settings, rng)
        labels = labellings[_best_count(labellings, silhouettes, settings.smallest)]
        if len(landmarks) < len(vectors):
            labels = _extend(np.hstack(_views(vectors, metrics)), landmarks, labels)
    return Clusters(structure, _largest_first(labels), silhouettes)


def _check(vectors: Floats, structure: Structure, settings: ClusterSettings) -> None:
    if structure not in STRUCTURES:
        raise InputError(
            f"There is no structure {structure!r}. Choose from {', '.join(STRUCTURES)}."
        )
    if vectors.ndim != 2:
        raise InputError(f"The vectors have shape {vectors.shape}. Give one row for each person.")
    if len(vectors) <= settings.fewest:
        raise MissingInputError(
            f"Choosing {settings.fewest} or more clusters takes at least {settings.fewest + 1} "
            f"people with enough posts, and there are {len(vectors)}."
        )
    if len(broken := np.flatnonzero(~(np.abs(vectors) < _LARGEST_VALUE).all(axis=1))):
        raise InputError(
            f"Row {broken[0]} of the vectors has a value that is missing or beyond "
            f"{_LARGEST_VALUE:g}. Drop that row or mend it."
        )


def _sweep(
    vectors: Floats, metrics: Sequence[Metric], settings: ClusterSettings, rng: np.random.Generator
) -> tuple[dict[int, Ints], dict[int, float]]:
    """The labels and the silhouette for each count."""
    vectors = vectors.astype(np.float32)
    views = _views(vectors, metrics)
    distinct = min(len({row.tobytes() for row in view.round(5) + 0}) for view in views)
    counts = range(settings.fewest, min(settings.most, distinct, len(vectors) - 1) + 1)
    if not counts:
        raise MissingInputError(
            f"These people write too much alike to form {settings.fewest} clusters: "
            f"{len(vectors)} vectors take only {distinct} distinct value(s)."
        )
    matrices = [distance_matrix(vectors, metric) for metric in metrics]
    if len(metrics) > 1 and settings.multi_view == "low-rank":
        affinities = [low_rank_affinity(views, counts[-1], rng)]
    else:
        affinities = [affinity(apart, settings.sigma) for apart in matrices]
    embeddings = spectral_embeddings(affinities, counts, rng)
    labellings = {
        count: _largest_first(kmeans(embedding, count, rng))
        for count, embedding in zip(counts, embeddings, strict=True)
    }
    silhouettes = {
        count: fmean(silhouette(apart, labels) for apart in matrices)
        for count, labels in labellings.items()
    }
    return labellings, silhouettes


def _views(vectors: Floats, metrics: Sequence[Metric]) -> list[Floats]:
    """The people as each distance sees them, in rows whose mean length is one."""
    length = float(np.linalg.norm(vectors, axis=1).mean()) or 1
    return [unit_rows(vectors) if metric == "cosine" else vectors / length for metric in metrics]


def _extend(points: Floats, landmarks: Ints, known: Ints) -> Ints:
    points = points - points.mean(axis=0)
    centres = [points[landmarks[known == cluster]].mean(axis=0) for cluster in np.unique(known)]
    labels = nearest_centre(points, np.array(centres))
    labels[landmarks] = known
    return labels


def _best_count(labellings: dict[int, Ints], silhouettes: dict[int, float], smallest: int) -> int:
    def merit(count: int) -> tuple[bool, float]:
        return int(np.bincount(labellings[count]).min()) >= smallest, silhouettes[count]

    return max(labellings, key=merit)


def _largest_first(labels: Ints) -> Ints:
    _, first, dense, sizes = np.unique_all(labels)
    return np.lexsort((first, -sizes)).argsort()[dense]
