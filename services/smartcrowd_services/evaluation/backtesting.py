"""A backtest, in one step for each method and one to compare them."""

from dataclasses import replace

from smartcrowd.backtest import run
from smartcrowd.backtest.run import Backtest, MethodScores, Skipped
from smartcrowd.events.jobs.evaluation import CompareMethods, ScoreMethod
from smartcrowd.store.store import Store
from smartcrowd_services.evaluation.evidence import load_evidence


def score_method(job: ScoreMethod, store: Store) -> MethodScores | Skipped:
    return run.score_method(job.method, *load_evidence(store, job.evidence), job.evidence.settings)


def compare_methods(job: CompareMethods, store: Store) -> Backtest:
    loaded = (store.artifacts.load(digest, object) for digest in job.scores)
    scores = [score for score in loaded if isinstance(score, MethodScores | Skipped)]
    backtest = run.compare(scores, *load_evidence(store, job.evidence), job.evidence.settings)
    return replace(backtest, notes=[*job.notes, *backtest.notes])
