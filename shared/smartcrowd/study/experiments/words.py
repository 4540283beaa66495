"""Figure 6 (left) of the 2019 paper: what each cluster writes about."""

from itertools import combinations

import numpy as np
import polars as pl

from smartcrowd.clustering.words import cluster_words, word_weights
from smartcrowd.errors import MissingInputError
from smartcrowd.study import wording
from smartcrowd.study.findings import Correlations, Finding
from smartcrowd.study.material import MULTI_VIEW, Material

_WORDS_SHOWN = 10
#: Words are correlated if they are among the heaviest so many of either cluster.
_WORDS_COMPARED = 100


def topics(material: Material) -> Finding:
    clusters = material.checkpoint.clusters.get(MULTI_VIEW)
    if clusters is None or material.counts is None:
        raise MissingInputError("It needs multi-view clusters, and the word counts behind them.")
    _, weights = word_weights(material.counts, clusters.labels)
    heaviest = np.argsort(-weights, axis=1, kind="stable")[:, :_WORDS_COMPARED]
    matrix = np.full((clusters.count, clusters.count), np.nan)
    pairs = list(combinations(range(clusters.count), 2))
    for a, b in pairs:
        shared = np.union1d(heaviest[a], heaviest[b])
        both = pl.DataFrame({"a": weights[a, shared], "b": weights[b, shared]})
        matrix[a, b] = matrix[b, a] = both.select(pl.corr("a", "b", method="spearman")).item()
    correlations = pl.DataFrame(
        [(a, b, matrix[a, b]) for a, b in pairs], ["cluster", "other", "spearman"], orient="row"
    )
    words = cluster_words(material.counts, clusters.labels, top=_WORDS_SHOWN)
    described = pl.DataFrame(
        {"cluster": label, "people": size, "words": ", ".join(words.filter(cluster=label)["word"])}
        for label, size in enumerate(np.bincount(clusters.labels).tolist())
    )
    return Finding(
        f"Word weights are negatively correlated in {(correlations['spearman'] < 0).sum()} of "
        f"{wording.counted(len(pairs), 'pair')} of clusters. Each pair is compared on the "
        f"{_WORDS_COMPARED} heaviest words of both, which itself pulls correlations down: they "
        "describe the clusters, and are no test of them.",
        {"The words that mark each cluster": described, "Correlations": correlations},
        [Correlations("How alike the clusters' words are", "Spearman correlation", matrix)],
    )
