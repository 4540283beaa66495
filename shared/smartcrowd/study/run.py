"""The study in one call, or one experiment at a time."""

from collections.abc import Sequence
from contextlib import suppress

import polars as pl

from smartcrowd.backtest.results import Skipped
from smartcrowd.backtest.run import compare, score_method
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.crowds.registry import METHODS
from smartcrowd.errors import MissingInputError
from smartcrowd.knowledge.explanation import Explanation
from smartcrowd.season import Season
from smartcrowd.settings import Settings
from smartcrowd.study.findings import Finding
from smartcrowd.study.material import Material
from smartcrowd.study.registry import EXPERIMENTS
from smartcrowd.text.corpus import WordCounts

_DEFAULTS = Settings()


def study(
    season: Season,
    checkpoints: Sequence[Checkpoint] = (),
    settings: Settings = _DEFAULTS,
    *,
    counts: WordCounts | None = None,
    examples: pl.DataFrame | None = None,
    explanation: Explanation | None = None,
) -> dict[str, Finding | Skipped]:
    """Every experiment's finding by name, or the reason that it has none."""
    scores = {name: score_method(name, season, checkpoints, settings) for name in METHODS}
    backtest = None
    with suppress(MissingInputError):
        backtest = compare(list(scores.values()), season, checkpoints, settings)
    material = Material(
        season, checkpoints, settings, scores.__getitem__, backtest, counts, examples, explanation
    )
    return {name: run_experiment(name, material) for name in EXPERIMENTS}


def run_experiment(name: str, material: Material) -> Finding | Skipped:
    try:
        return EXPERIMENTS[name].run(material)
    except MissingInputError as reason:
        return Skipped(name, str(reason))
