"""Spectral embeddings for every cluster count, from one decomposition of each view."""

from collections.abc import Iterator, Sequence

import numpy as np

from smartcrowd.arrays import Floats
from smartcrowd.errors import InputError

_SPARE_VECTORS = 10
_KRYLOV_BLOCKS = 6
#: How hard the views pull on each other, as a share of their own eigenvalues.
_AGREEMENT = 0.5
_AGREEMENT_ROUNDS = 3


def affinity(apart: Floats, sigma: float | None) -> Floats:
    """Equation 1 of the 2019 paper. Without a sigma, 2 sigma^2 is the mean distance."""
    with np.errstate(all="ignore"):
        near: Floats = np.exp(apart / -(apart.mean() if sigma is None else 2 * sigma * sigma))
    if sigma and (np.count_nonzero(near > 0) <= len(near) or near.min() == 1):
        raise InputError(
            f"clusters.sigma of {sigma:g} makes everyone equally alike, where distances average "
            f"{apart.mean():.2g}. Leave it unset, to scale it from the data."
        )
    return near


def spectral_embeddings(
    affinities: Sequence[Floats], counts: range, rng: np.random.Generator
) -> Iterator[Floats]:
    """For each count, that many top eigenvectors of each view's normalised affinity, side by side.

    Ng, Jordan and Weiss (2002) go on to scale each row to length one. That blurs small clusters,
    whose members stand out by their long rows, so it is left out.

    Several views are co-regularised (Kumar, Rai and Daumé 2011). That takes many decompositions,
    so they are made within the span of the views' top eigenvectors, where they are tiny.
    """
    graphs = [_normalised(near) for near in affinities]
    tops = [top_eigenvectors(graph, counts[-1], rng) for graph in graphs]
    if len(graphs) == 1:
        yield from (tops[0][:, :count] for count in counts)
        return
    span = np.linalg.qr(np.hstack(tops)).Q
    reduced = [tuple(np.linalg.eigh(span.T @ (graph @ span))) for graph in graphs]
    for count in counts:
        agreed = np.hstack(_co_regularised(reduced, count))
        yield span @ agreed


def top_eigenvectors(matrix: Floats, count: int, rng: np.random.Generator) -> Floats:
    """A symmetric matrix's eigenvectors with shape (n, count), from the largest eigenvalue.

    A large matrix is first projected on a block Krylov space, in a few matrix products.
    """
    width = count + _SPARE_VECTORS
    if len(matrix) <= width * _KRYLOV_BLOCKS:
        return np.linalg.eigh(matrix).eigenvectors[:, ::-1][:, :count]
    basis = np.empty((len(matrix), 0), matrix.dtype)
    images = [rng.standard_normal((len(matrix), width)).astype(matrix.dtype)]
    for _ in range(_KRYLOV_BLOCKS):
        block = images[-1]
        for _ in range(2):  # One pass leaves rounding errors that the next block would magnify.
            block = np.linalg.qr(block - basis @ (basis.T @ block)).Q
        basis = np.hstack([basis, block])
        images.append(matrix @ block)
    axes = np.linalg.eigh(basis.T @ np.hstack(images[1:])).eigenvectors
    top: Floats = basis @ axes[:, ::-1][:, :count]
    return top


def _normalised(near: Floats) -> Floats:
    graph = near.copy()
    np.fill_diagonal(graph, 0)
    degrees = graph.sum(axis=1)
    scale = np.where(degrees > 0, degrees, 1) ** -0.5
    graph *= scale
    graph *= scale[:, None]
    return graph


def _co_regularised(views: Sequence[tuple[Floats, ...]], count: int) -> list[Floats]:
    """Each view's top eigenvectors, once it has been drawn towards those of the others."""
    tops = [axes[:, -count:] for _, axes in views]
    for _ in range(_AGREEMENT_ROUNDS):
        for view, (values, axes) in enumerate(views):
            others = np.hstack(tops[:view] + tops[view + 1 :])
            # The largest eigenvalue is always 1, and says nothing of the view's scale.
            pull = _AGREEMENT * np.abs(values[-count:-1]).mean()
            drawn = (axes * values) @ axes.T + pull * others @ others.T
            tops[view] = np.linalg.eigh(drawn).eigenvectors[:, -count:]
    return tops
