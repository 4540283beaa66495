"""A study, in one step for each experiment and one to write the report."""

from functools import cache

import polars as pl

from smartcrowd.backtest.play import MethodScores
from smartcrowd.backtest.results import Backtest, Skipped
from smartcrowd.events.jobs.evaluation import RunExperiment, WriteReport
from smartcrowd.knowledge.explanation import Explanation
from smartcrowd.store.store import Store
from smartcrowd.study import registry
from smartcrowd.study.findings import Finding, Study
from smartcrowd.study.material import Material
from smartcrowd.study.provenance import Provenance
from smartcrowd.study.report import assemble
from smartcrowd.text.corpus import WordCounts
from smartcrowd_services.evaluation.evidence import load_evidence
from smartcrowd_services.runtime.code import code_version


def run_experiment(job: RunExperiment, store: Store) -> Finding | Skipped:
    load, fits = store.artifacts.load, job.evidence.checkpoints

    @cache
    def scored(method: str) -> MethodScores | Skipped:
        scores = load(dict(job.scores)[method], object)
        assert isinstance(scores, MethodScores | Skipped)
        return scores

    embedded, examples = fits[0].embedded if fits else None, job.examples
    material = Material(
        *load_evidence(store, job.evidence),
        job.evidence.settings,
        scored,
        load(job.backtest, Backtest) if job.backtest else None,
        load(embedded, WordCounts, field="counts") if embedded else None,
        pl.read_parquet(store.artifacts.path(examples), glob=False) if examples else None,
        load(job.explanation, Explanation) if job.explanation else None,
    )
    return registry.run_experiment(job.experiment, material)


def write_report(job: WriteReport, store: Store) -> Study:
    load = store.artifacts.load
    loaded = {name: load(digest, object) for name, digest in job.findings}
    results = {name: each for name, each in loaded.items() if isinstance(each, Finding | Skipped)}
    provenance = Provenance.of(job.season, job.fingerprint, job.settings, source=code_version())
    return assemble(results, load(job.backtest, Backtest) if job.backtest else None, provenance)
