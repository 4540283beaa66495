"""Precision, recall and F-score of the classifiers, as in the paper's Tables II and III."""

import numpy as np
import polars as pl

from smartcrowd.arrays import Bools, Floats, Ints
from smartcrowd.seeds import by_name
from smartcrowd.strategies.examples import texts_and_labels
from smartcrowd.strategies.models import Recipe, fit_model

FOLDS = 10
TEST_SHARE, VALIDATION_SHARE = 0.1, 0.3
#: Enough of each label to put one in the test set and one in every fold.
FEWEST_EXAMPLES = 12
RESAMPLES = 4_000


def evaluate(
    examples: pl.DataFrame, *, recipe: Recipe = "default", rng: np.random.Generator
) -> pl.DataFrame:
    """A row for each strategy, split and label, with the other columns of `label_scores`.

    A tenth of the examples is set aside as the split "test" (Table III). The rest give
    "cross-validation" (ten folds, pooled: Table II) and "validation" (70% to train, 30% to score).
    """
    texts, labels = texts_and_labels(examples, at_least=FEWEST_EXAMPLES)
    tables = []
    for strategy, own in by_name(rng, labels.columns).items():
        column = labels[strategy]
        truth = column.to_numpy()
        for split, folds in _splits(truth, own).items():
            guesses = [
                fit_model(texts[taught], column[taught], recipe=recipe, rng=own).predict(
                    texts[held]
                )
                for taught, held in folds
            ]
            scored = np.concatenate([held for _, held in folds])
            scores = label_scores(truth[scored], np.concatenate(guesses), own)
            tables.append(
                scores.select(
                    pl.lit(strategy).alias("strategy"), pl.lit(split).alias("split"), pl.all()
                )
            )
    return pl.concat(tables)


def label_scores(truth: Bools, guesses: Bools, rng: np.random.Generator) -> pl.DataFrame:
    """For the labels 0 and 1: label, posts, precision, recall, f_score, f_low and f_high.

    The last two bound a 95% interval that resamples posts. A ratio of nothing to nothing is 0.
    """
    return pl.DataFrame(
        {"label": label} | _scores(truth == label, guesses == label, rng) for label in (0, 1)
    )


def _scores(truth: Bools, guesses: Bools, rng: np.random.Generator) -> dict[str, float]:
    outcomes = np.bincount(2 * truth + guesses, minlength=4)
    _, false_alarms, misses, hits = outcomes.tolist()
    resampled = rng.multinomial(len(truth), outcomes / len(truth), size=RESAMPLES)
    low, high = np.quantile(_f_score(resampled.T), [0.025, 0.975])
    return {
        "posts": hits + misses,
        "precision": hits / max(hits + false_alarms, 1),
        "recall": hits / max(hits + misses, 1),
        "f_score": float(_f_score(outcomes)),
        "f_low": low,
        "f_high": high,
    }


def _f_score(outcomes: Ints) -> Floats:
    _, false_alarms, misses, hits = outcomes
    return np.asarray(2 * hits / np.maximum(2 * hits + false_alarms + misses, 1))


def _splits(truth: Bools, rng: np.random.Generator) -> dict[str, list[tuple[Ints, Ints]]]:
    """The rows to train on and the rows to score, in each fold of each split."""
    from sklearn.model_selection import StratifiedKFold, train_test_split

    seed = rng.integers(2**32)
    rest, test = train_test_split(
        np.arange(len(truth)), test_size=TEST_SHARE, stratify=truth, random_state=seed
    )
    taught, validation = train_test_split(
        rest, test_size=VALIDATION_SHARE, stratify=truth[rest], random_state=seed
    )
    folds = StratifiedKFold(FOLDS).split(rest, truth[rest])
    return {
        "cross-validation": [(rest[inside], rest[outside]) for inside, outside in folds],
        "validation": [(taught, validation)],
        "test": [(rest, test)],
    }
