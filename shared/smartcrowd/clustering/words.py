"""The words that describe each cluster: Figure 6 of the 2019 paper."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from smartcrowd.arrays import Floats, Ints
from smartcrowd.errors import InputError
from smartcrowd.text.corpus import WordCounts
from smartcrowd.text.stop_words import STOP_WORDS


def cluster_words(counts: WordCounts, labels: Ints, *, top: int) -> pl.DataFrame:
    """Up to ``top`` rows of ``cluster``, ``word`` and ``weight`` for each cluster, best first.

    The weight is the word's lead in TF-IDF over its mean in the other clusters, so that words
    which everybody uses describe nobody.
    """
    words, weights = word_weights(counts, labels)
    leads = weights - (weights.sum(axis=0) - weights) / max(len(weights) - 1, 1)
    clusters, columns = np.nonzero(leads > 0)
    return (
        pl.DataFrame(
            {"cluster": clusters, "word": words.gather(columns), "weight": leads[clusters, columns]}
        )
        .sort("cluster", "weight", "word", descending=[False, True, False])
        .filter(pl.int_range(pl.len()).over("cluster") < top)
    )


def word_weights(counts: WordCounts, labels: Ints) -> tuple[pl.Series, Floats]:
    """The words, and their mean TF-IDF among each cluster's members, with shape (clusters, words).

    Stop words, handles and numbers are left out. Every member weighs the same however much they
    wrote, and a word counts in a cluster only if two members use it, or its only member does.
    """
    if len(labels) != len(counts.authors):
        raise InputError(
            f"There are {len(labels)} labels for {len(counts.authors)} authors. "
            "Pass the word counts of the people who were clustered."
        )
    telling = ~(counts.words.is_in(STOP_WORDS) | counts.words.str.contains(r"^@|^[\d.,_]+$|^\w$"))
    used = counts.counts[:, np.flatnonzero(telling)]
    people = len(labels)
    members = csr_array((np.ones(people), (labels, np.arange(people))))
    sizes = np.bincount(labels)[:, None]
    users = (members @ used.sign()).toarray()

    scores = used.astype(np.float64).log1p() * np.log((1 + people) / (0.5 + users.sum(axis=0)))
    lengths = np.sqrt(scores.power(2).sum(axis=1))
    totals = ((members / np.where(lengths > 0, lengths, 1)) @ scores).toarray()
    weights = np.where(users >= np.minimum(sizes, 2), totals / np.maximum(sizes, 1), 0)
    present = np.flatnonzero(weights.any(axis=0))
    return counts.words.filter(telling).gather(present), weights[:, present]
