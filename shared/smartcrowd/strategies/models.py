"""Train a yes-or-no model for each strategy, label posts, and list the words that decide."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.seeds import by_name
from smartcrowd.strategies.examples import texts_and_labels
from smartcrowd.strategies.forest import ForestModel, fit_forest
from smartcrowd.strategies.linear import LinearModel, fit_linear

Recipe = Literal["default", "paper"]

FEWEST_EXAMPLES = 5
#: Posts are labelled so many at a time, which bounds the memory that their terms take.
_BATCH = 50_000


@dataclass(frozen=True)
class StrategyModels:
    """A model for each strategy, since a post can show several."""

    by_strategy: dict[str, LinearModel | ForestModel]


def train(
    examples: pl.DataFrame, *, recipe: Recipe = "default", rng: np.random.Generator
) -> StrategyModels:
    """Fit models to ``examples``: a ``text`` column, and a column of 0 and 1 for each strategy."""
    texts, labels = texts_and_labels(examples, at_least=FEWEST_EXAMPLES)
    return StrategyModels(
        {
            strategy: fit_model(texts, labels[strategy], recipe=recipe, rng=own)
            for strategy, own in by_name(rng, labels.columns).items()
        }
    )


def fit_model(
    texts: pl.Series, labels: pl.Series, *, recipe: Recipe, rng: np.random.Generator
) -> LinearModel | ForestModel:
    """One strategy's model, from a Boolean label for each text."""
    if recipe == "default":
        return fit_linear(texts, labels.to_numpy())
    if recipe == "paper":
        return fit_forest(texts, labels.to_numpy(), rng)
    raise InputError(f"There is no recipe {recipe!r}. Choose from default, paper.")


def label(models: StrategyModels, texts: pl.Series) -> pl.DataFrame:
    """A row for each text and a Boolean column for each strategy."""
    texts = texts.cast(pl.String)
    batches = [texts.slice(start, _BATCH) for start in range(0, max(len(texts), 1), _BATCH)]
    return pl.DataFrame(
        {
            strategy: np.concatenate([model.predict(batch) for batch in batches])
            for strategy, model in models.by_strategy.items()
        }
    )


def keywords(models: StrategyModels, *, top: int = 50) -> dict[str, dict[str, float]]:
    """Each strategy's most important terms, best first, with their shares of all importance."""
    return {
        strategy: {
            model.terms[term]: float(model.importances[term] / model.importances.sum())
            for term in np.argsort(-model.importances, kind="stable")[:top]
            if model.importances[term] > 0
        }
        for strategy, model in models.by_strategy.items()
    }
