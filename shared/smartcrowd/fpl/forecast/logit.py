"""The conditional logit (McFadden 1974): one choice among several rows, each with features."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from smartcrowd.arrays import Bools, Floats, Ints

MAX_STEPS = 50
#: Newton's method stops when a step promises less log likelihood than this.
TOLERANCE = 1e-3


@dataclass(frozen=True)
class Choices:
    """Choices that were made. The rows of one choice are adjacent, and exactly one was chosen."""

    features: Floats  # (rows, features)
    chosen: Bools  # (rows,)
    sizes: Ints  # (choices,): the number of rows in each
    weights: Floats  # (choices,): how many observations each counts as

    @classmethod
    def of(cls, rows: pl.DataFrame, features: list[str]) -> Choices:
        """From rows with ``choice``, ``chosen`` and ``weight``.

        A choice whose outcome is not among its rows says nothing about them, and is left out.
        """
        rows = rows.filter(pl.col("chosen").any().over("choice"))
        chosen = rows["chosen"].to_numpy()
        return cls(
            rows.select(features).to_numpy(),
            chosen,
            run_lengths(rows["choice"]),
            rows["weight"].to_numpy()[chosen],
        )


def run_lengths(labels: pl.Series) -> Ints:
    return labels.rle().struct.field("len").to_numpy().astype(np.intp)


def log_probabilities(utilities: Floats, sizes: Ints) -> Floats:
    """The log softmax of each run of ``sizes`` adjacent utilities."""
    starts = np.cumsum(sizes) - sizes
    shifted: Floats = utilities - np.repeat(np.maximum.reduceat(utilities, starts), sizes)
    log_totals: Floats = np.log(np.add.reduceat(np.exp(shifted), starts))
    return shifted - np.repeat(log_totals, sizes)


def fit_logit(choices: Choices, prior_mean: Floats, prior_spread: Floats) -> Floats:
    """The most probable coefficients under independent normal priors, with shape (features,)."""
    features, chosen = choices.features, choices.chosen
    sizes, weights = choices.sizes, choices.weights
    starts, row_weights = np.cumsum(sizes) - sizes, np.repeat(weights, sizes)
    precision = prior_spread**-2.0

    def evaluate(coefficients: Floats) -> tuple[float, Floats]:
        logs = log_probabilities(features @ coefficients, sizes)
        penalty = precision @ (coefficients - prior_mean) ** 2 / 2
        return float(weights @ logs[chosen] - penalty), np.exp(logs)

    coefficients = prior_mean
    posterior, probabilities = evaluate(coefficients)
    for _ in range(MAX_STEPS):
        weighted = features * (row_weights * probabilities)[:, None]
        means = np.add.reduceat(weighted, starts)
        gradient = weights @ features[chosen] - means.sum(axis=0)
        gradient -= precision * (coefficients - prior_mean)
        curvature = weighted.T @ features - means.T @ (means / weights[:, None])
        step = np.linalg.solve(curvature + np.diag(precision), gradient)
        if gradient @ step < TOLERANCE:
            break
        # Far from the optimum, a full step can overshoot.
        while (trial := evaluate(coefficients + step))[0] < posterior:
            step /= 2
        coefficients = coefficients + step
        posterior, probabilities = trial
    return coefficients
