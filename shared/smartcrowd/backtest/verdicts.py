"""Better, worse or cannot tell: each method against a baseline, and the one that has earned use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from smartcrowd.arrays import Floats
from smartcrowd.backtest.play import MethodScores
from smartcrowd.backtest.results import Backtest, Comparison, Verdict
from smartcrowd.backtest.shuffles import ShuffleTest
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.registry import WHOLE_CROWD
from smartcrowd.scoring.intervals import Interval, paired_interval
from smartcrowd.scoring.measures import DECIMALS
from smartcrowd.scoring.polls import direction
from smartcrowd.scoring.significance import ALPHA, detectable_effect, holm, rounds_p_value
from smartcrowd.seeds import generator


def against(
    baseline: MethodScores, methods: Sequence[MethodScores], trial: Trial
) -> dict[str, Comparison]:
    """Each method's comparison with the baseline over rounds, by name."""
    gaps = {each.name: each.by_round - baseline.by_round for each in methods}
    itself = {baseline.name: gaps.pop(baseline.name)}
    return judge(gaps, trial) | judge(itself, trial)


def judge(gaps: Mapping[str, Floats], trial: Trial) -> dict[str, Comparison]:
    """Judges each named set of per-round differences. They are one family for Holm's adjustment."""
    rounded = {name: gap.round(DECIMALS) for name, gap in gaps.items()}
    p_values = holm({name: rounds_p_value(gap) for name, gap in rounded.items()})
    comparisons = {}
    for name, gap in rounded.items():
        interval = paired_interval(gap, generator(trial.settings.seed, "interval"))
        comparisons[name] = Comparison(
            interval.difference,
            interval.low,
            interval.high,
            p_values[name],
            detectable_effect(gap, len(gaps)),
            _verdict(interval, p_values[name], direction(trial.polls[0].measure)),
        )
    return comparisons


def adjusted(tests: Mapping[str, ShuffleTest]) -> dict[str, ShuffleTest]:
    p_values = holm({name: test.p_value for name, test in tests.items()})
    return {name: replace(test, p_value=p_values[name]) for name, test in tests.items()}


def confirmed(comparison: Comparison, shuffle: ShuffleTest | None) -> Comparison:
    """A text method keeps its verdict only if the shuffle test points the same way."""
    if shuffle and (shuffle.p_value > ALPHA or shuffle.difference * comparison.difference <= 0):
        return replace(comparison, verdict="cannot tell")
    return comparison


def earned_method(backtest: Backtest) -> str:
    """The whole crowd, unless some method has been shown to beat it; then the best of those."""
    winners = [each for each in backtest.methods if each.vs_whole_crowd.verdict == "better"]
    if not winners:
        return WHOLE_CROWD
    return max(winners, key=lambda each: abs(each.vs_whole_crowd.difference)).name


def _verdict(interval: Interval, p_value: float, better: int) -> Verdict:
    if interval.low is None or interval.high is None or p_value > ALPHA:
        return "cannot tell"
    if interval.low <= 0 <= interval.high:
        return "cannot tell"
    return "better" if np.sign(interval.difference) == better else "worse"
