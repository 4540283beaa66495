"""The default recipe: logistic regression on terms, read around the captain where that applies."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array, hstack
from threadpoolctl import threadpool_limits

from smartcrowd.arrays import Bools, Floats
from smartcrowd.strategies.captaincy import CUE_FAMILIES, captain_passages, mentions_captain
from smartcrowd.strategies.terms import term_matrix, terms_of, vocabulary_of, whole_posts

#: A strategy is about captaincy if this share of its examples mention a captain.
CAPTAINCY_SHARE = 0.9
#: A family's weight is penalised less than a term's, by the square of this.
FAMILY_SCALE = 3.0
#: Penalties on the weights. Without families to lean on, single terms must be free to decide.
PENALTY_WITH_FAMILIES, PENALTY_WITHOUT = 3.0, 0.1
#: Rare positives are weighted up until the negatives outweigh them by no more than this.
MOST_IMBALANCE = 3.0


@dataclass(frozen=True)
class LinearModel:
    """One strategy's model. ``weights`` and ``importances`` have shape (terms,)."""

    about_captaincy: bool
    terms: list[str]
    weights: Floats
    intercept: float
    importances: Floats

    def predict(self, texts: pl.Series) -> Bools:
        """Whether each post shows the strategy. One with no known term does not."""
        matrix = term_matrix(_terms(texts, self.about_captaincy), self.terms, posts=len(texts))
        has_terms = matrix.count_nonzero(axis=1) > 0
        return np.asarray(has_terms & (matrix @ self.weights + self.intercept > 0))


def fit_linear(texts: pl.Series, labels: Bools) -> LinearModel:
    """A model of one strategy.

    A term's importance is how much it lifts the positive posts' mean score above the negatives'.
    """
    from sklearn.linear_model import LogisticRegression

    about_captaincy = bool(mentions_captain(texts).to_numpy()[labels].mean() >= CAPTAINCY_SHARE)
    families = [cues.split(", ") for cues in CUE_FAMILIES.values()] if about_captaincy else []
    terms = _terms(texts, about_captaincy)
    vocabulary = vocabulary_of(terms)
    if about_captaincy:
        vocabulary = sorted(_without_filler(vocabulary).union(*families))
    matrix = term_matrix(terms, vocabulary, posts=len(texts))
    # A term's weight is its own plus its family's.
    members = [csr_array(np.isin(vocabulary, cues)[:, None] * FAMILY_SCALE) for cues in families]
    sharing = hstack([eye_array(len(vocabulary)), *members], format="csr")
    boost = max(1, (~labels).sum() / labels.sum() / MOST_IMBALANCE)
    penalty = PENALTY_WITH_FAMILIES if families else PENALTY_WITHOUT
    regression = LogisticRegression(alpha=penalty, class_weight={True: boost}, max_iter=1000)
    with threadpool_limits(1):
        regression.fit(matrix @ sharing, labels)
    weights = sharing @ regression.coef_[0]
    excess = matrix[labels].mean(axis=0) - matrix[~labels].mean(axis=0)
    importances = weights.clip(min=0) * excess.clip(min=0)
    intercept = float(regression.intercept_[0])
    return LinearModel(about_captaincy, vocabulary, weights, intercept, importances)


def _without_filler(vocabulary: list[str]) -> set[str]:
    """Drop terms such as "with the" and "my captain", which tell of the writer and not the reason.

    Other fields keep them, since "perhaps" or "not" may be the very mark of a strategy.
    """
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    filler = ENGLISH_STOP_WORDS | {"captain"}
    return {"captain"} | {term for term in vocabulary if not filler.issuperset(term.split())}


def _terms(texts: pl.Series, about_captaincy: bool) -> pl.DataFrame:
    return terms_of(captain_passages(texts) if about_captaincy else whole_posts(texts))
