"""The papers' experiments in one call."""

from contextlib import suppress
from dataclasses import replace

import polars as pl

from smartcrowd.backtest.run import compare, score_method
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.crowds.registry import METHODS
from smartcrowd.errors import MissingInputError
from smartcrowd.season import Season
from smartcrowd.settings import Settings
from smartcrowd.study.findings import Study
from smartcrowd.study.material import Material
from smartcrowd.study.provenance import Provenance, data_fingerprint
from smartcrowd.study.registry import EXPERIMENTS, run_experiment
from smartcrowd.study.report import assemble

_DEFAULTS = Settings()


def run_study(season: Season, *checkpoints: Checkpoint, settings: Settings = _DEFAULTS) -> Study:
    """Every experiment but the two that read the posts themselves: `words` and `concepts`."""
    season = replace(season, ballots=season.ballots.clear())
    scores = {name: score_method(name, season, checkpoints, settings) for name in METHODS}
    backtest = None
    with suppress(MissingInputError):
        backtest = compare(list(scores.values()), season, checkpoints, settings)
    material = Material(season, checkpoints, settings, scores.__getitem__, backtest)
    results = {name: run_experiment(name, material) for name in EXPERIMENTS}
    vectors = (
        ("vectors", pl.DataFrame({"participant": fit.participants, "vector": fit.vectors}))
        for checkpoint in checkpoints
        if (fit := checkpoint.vectors)
    )
    fingerprint = data_fingerprint(season, vectors)
    return assemble(results, backtest, Provenance.of(season.name, fingerprint, settings))
