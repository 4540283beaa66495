"""The paper's recipe: TF-IDF, the k best terms, and a random forest, which is kept as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array

from smartcrowd.arrays import Bools, Floats, Ints
from smartcrowd.strategies.terms import term_matrix, terms_of, vocabulary_of, whole_posts

BEST_TERMS = 200
TREES = 100
_LEAF = -1


@dataclass(frozen=True)
class Tree:
    """A decision tree. Each array has shape (nodes,), and node 0 is the root."""

    feature: Ints
    threshold: Floats
    left: Ints
    right: Ints
    positive_share: Floats

    @classmethod
    def of(cls, fitted: Any) -> Tree:
        """The arrays of one of scikit-learn's fitted trees."""
        nodes = fitted.tree_
        arrays = nodes.feature, nodes.threshold, nodes.children_left, nodes.children_right
        return cls(*(np.array(values) for values in (*arrays, nodes.value[:, 0, 1])))

    def vote(self, features: Floats) -> Floats:
        """The share of positives in the leaf that each row of ``features`` reaches."""
        votes = np.empty(len(features))
        pending = [(0, np.arange(len(features)))]
        while pending:
            node, rows = pending.pop()
            if self.left[node] == _LEAF:
                votes[rows] = self.positive_share[node]
            elif len(rows):
                goes_left = features[:, self.feature[node]][rows] <= self.threshold[node]
                pending += (self.left[node], rows[goes_left]), (self.right[node], rows[~goes_left])
        return votes


@dataclass(frozen=True)
class ForestModel:
    """One strategy's model. ``idf`` and ``importances`` have shape (terms,)."""

    terms: list[str]
    idf: Floats
    #: The places in ``terms`` of the trees' features.
    best: Ints
    trees: list[Tree]
    importances: Floats

    def predict(self, texts: pl.Series) -> Bools:
        """Whether each post shows the strategy, by the trees' mean vote."""
        present = term_matrix(terms_of(whole_posts(texts)), self.terms, posts=len(texts))
        features = _dense(_tf_idf(present, self.idf), self.best)
        return forest_votes(self.trees, features) > 0.5


def fit_forest(texts: pl.Series, labels: Bools, rng: np.random.Generator) -> ForestModel:
    """A model of one strategy, from as many negative posts as positive ones."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.feature_selection import SelectKBest, chi2

    rows = _balanced_rows(labels, rng)
    terms, labels = terms_of(whole_posts(texts.gather(rows))), labels[rows]
    vocabulary = vocabulary_of(terms)
    present = term_matrix(terms, vocabulary, posts=len(rows))
    idf = 1 + np.log((1 + len(rows)) / (1 + present.sum(axis=0)))
    weighted = _tf_idf(present, idf)
    selector = SelectKBest(chi2, k=min(BEST_TERMS, len(vocabulary))).fit(weighted, labels)
    best = selector.get_support(indices=True)
    forest = RandomForestClassifier(TREES, random_state=rng.integers(2**32))
    forest.fit(_dense(weighted, best), labels)
    importances = np.zeros(len(vocabulary))
    importances[best] = forest.feature_importances_
    trees = [Tree.of(tree) for tree in forest.estimators_]
    return ForestModel(vocabulary, idf, best, trees, importances)


def forest_votes(trees: Sequence[Tree], features: Floats) -> Floats:
    """The trees' mean vote for each row of ``features``."""
    return np.asarray(sum(tree.vote(features) for tree in trees) / len(trees))


def _balanced_rows(labels: Bools, rng: np.random.Generator) -> Ints:
    classes = np.flatnonzero(labels), np.flatnonzero(~labels)
    size = min(map(len, classes))
    return np.concatenate([rng.choice(rows, size, replace=False) for rows in classes])


def _tf_idf(present: csr_array, idf: Floats) -> csr_array:
    weighted = present @ diags_array(idf)
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted


def _dense(weighted: csr_array, columns: Ints) -> Floats:
    # scikit-learn splits on single precision, and a tree reads one column at a time.
    return np.asarray(weighted[:, columns].astype(np.float32).toarray(order="F"))
