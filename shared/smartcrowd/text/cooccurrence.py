"""Word vectors from co-occurrence counts: positive PMI, then a truncated SVD."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array, sparray

from smartcrowd.arrays import Floats, Ints
from smartcrowd.geometry import unit_rows
from smartcrowd.threads import in_threads

#: Only the commonest words serve as contexts. The rest add cost and little else.
CONTEXTS = 10_000
_CHUNK = 2_000_000
_BAND = 80


def cooccurrences(tokens: Ints, starts: Ints, *, words: int, window: int) -> csr_array:
    """How often each word stands near each context word in a post, with shape (words, contexts).

    Words are numbered from the commonest. Nearer pairs weigh more, as they do in skip-gram.
    """
    post = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))

    def count_chunk(first: int) -> csr_array:
        lefts, rights, weights = [], [], []
        for gap in range(1, window + 1):
            left = np.arange(first, min(first + _CHUNK, len(tokens) - gap))
            left = left[post[left] == post[left + gap]]
            lefts.append(tokens[left])
            rights.append(tokens[left + gap])
            weights.append(np.full(len(left), window + 1 - gap, np.float32))
        pairs = np.concatenate(lefts), np.concatenate(rights)
        return csr_array((np.concatenate(weights), pairs), shape=(words, words))

    nothing = csr_array((words, words), dtype=np.float32)
    forward = sum(in_threads(count_chunk, range(0, len(tokens), _CHUNK)), nothing)
    return (forward + forward.T)[:, :CONTEXTS]


def count_vectors(counts: csr_array, *, dimensions: int, rng: np.random.Generator) -> Floats:
    """Unit vectors with shape (words, dimensions). A word that had no neighbours gets zeros."""
    pmi = _positive_pmi(counts)
    rank = min(dimensions, *pmi.shape)
    # A randomised SVD. Few words are contexts, so the basis is kept on their side.
    basis = rng.standard_normal((pmi.shape[1], rank + 20), dtype=np.float32)
    for _ in range(2):
        basis = np.linalg.qr(product(pmi.T, product(pmi, basis))).Q
    projected = product(pmi, basis)
    squares, axes = eigh(projected.T @ projected)
    squares, axes = squares[::-1][:rank], axes[:, ::-1][:, :rank]
    # U times the root of the singular values, which shares them between words and contexts.
    vectors = projected @ (axes / np.maximum(squares, 1e-3) ** 0.25)
    return np.pad(unit_rows(vectors), ((0, 0), (0, dimensions - rank)))


def product(sparse: sparray, dense: Floats) -> Floats:
    """``sparse @ dense``, by bands of columns that threads can share."""
    bands = (dense[:, first : first + _BAND] for first in range(0, dense.shape[1], _BAND))
    return np.hstack(list(in_threads(sparse.dot, bands)))


def _positive_pmi(counts: csr_array) -> csr_array:
    cells = counts.tocoo()
    word_totals = counts.sum(axis=1)
    # Smoothing the contexts, as negative sampling does, keeps rare ones from dominating.
    context_weights = counts.sum(axis=0) ** 0.75
    expected = word_totals[cells.row] * context_weights[cells.col] / (context_weights.sum() or 1)
    pmi = np.log(cells.data / expected, dtype=np.float32)
    positive = pmi > 0
    return csr_array((pmi[positive], (cells.row[positive], cells.col[positive])), counts.shape)
