"""Trains the strategy classifiers, on the shipped examples or on a user's own."""

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.events.jobs.classification import AdoptExamples, TrainClassifiers
from smartcrowd.seeds import generator
from smartcrowd.store.catalog import change_catalog
from smartcrowd.store.frames import PART_ROWS, write_parts
from smartcrowd.store.store import Store
from smartcrowd.strategies.evaluation import evaluate
from smartcrowd.strategies.examples import shipped_examples
from smartcrowd.strategies.models import StrategyModels, train
from smartcrowd.strategies.types import check_strategy_names
from smartcrowd_services.files.reading import read_frame

#: Columns that a labelled file may have besides its text and its strategies.
_NOT_STRATEGIES = ("post", "participant", "time", "captain")


def train_classifiers(job: TrainClassifiers, store: Store) -> StrategyModels:
    own = job.examples and store.artifacts.path(job.examples)
    examples = pl.read_parquet(own, glob=False) if own else shipped_examples()
    return train(examples, recipe=job.recipe, rng=generator(job.seed, "classifiers"))


def adopt_examples(job: AdoptExamples, store: Store) -> pl.DataFrame:
    """Precision, recall and F-score. Examples that cannot be measured are not kept."""
    rng = generator(job.seed, "classifiers", "evaluation")
    if job.file is None:
        scores, parts = evaluate(shipped_examples(), recipe=job.recipe, rng=rng), []
    else:
        labelled = read_frame(store.artifacts.path(job.file.digest), job.file.name)
        examples = labelled.drop(_NOT_STRATEGIES, strict=False)
        try:
            if len(examples) > PART_ROWS:
                raise InputError(f"It has more than {PART_ROWS:,} examples. Use a sample of them.")
            check_strategy_names(name for name in examples.columns if name != "text")
            scores = evaluate(examples, recipe=job.recipe, rng=rng)
        except InputError as error:
            raise InputError(f"{job.file.name}: {error}") from None
        parts = write_parts(store, "examples", "", examples)
    change_catalog(store, job.request, lambda catalog: catalog.replacing("examples", "", parts))
    return scores
