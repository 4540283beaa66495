"""Results as sentences, which claim no more than the verdicts allow."""

from collections.abc import Iterable, Mapping

import numpy as np

from smartcrowd.backtest.results import Comparison, Verdict
from smartcrowd.scoring.polls import Measure, direction
from smartcrowd.scoring.significance import ALPHA
from smartcrowd.study.contrasts import Contrast

_STANDING: dict[Verdict, str] = {
    "better": "did better than",
    "worse": "did worse than",
    "cannot tell": "cannot be told from",
}
_REPLIES: dict[Verdict, str] = {"better": "Yes", "worse": "No", "cannot tell": "Cannot tell"}


def number(value: float, digits: int = 3, *, signed: bool = False) -> str:
    """To so many significant digits, and never with an exponent."""
    return np.format_float_positional(
        round(value, 9) + 0, digits, fractional=False, trim="-", sign=signed
    )


def listed(items: Iterable[object]) -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} and {last}" if rest else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def score_axis(measure: Measure) -> str:
    return f"Mean {measure} per round ({_good_end(measure)} is better)"


def gap_axis(measure: Measure) -> str:
    return f"Difference in {measure}, with 95% interval\n({_good_end(measure)} is better)"


def reply(verdict: Verdict) -> str:
    return _REPLIES[verdict]


def evidence(comparison: Comparison, measure: Measure) -> str:
    """The difference, its interval and, if that settles nothing, what would have."""
    gap = number(comparison.difference, 2, signed=True)
    text = f"{gap} points a round" if measure == "points" else f"{gap} in {measure}"
    if comparison.low is None or comparison.high is None:
        return f"{text}, from too few rounds for an interval"
    low, high = (number(end, 2, signed=True) for end in (comparison.low, comparison.high))
    text += f", 95% interval {low} to {high}"
    if comparison.verdict != "cannot tell":
        return text
    if not comparison.low <= 0 <= comparison.high:
        unmet = "the shuffle test" if comparison.p_value <= ALPHA else "the adjusted test on rounds"
        return f"{text}, which {unmet} does not confirm"
    if comparison.detectable:
        return f"{text}; these rounds could have shown {number(comparison.detectable, 2)}"
    return text


def standing(crowd: str, rival: str, comparison: Comparison, measure: Measure) -> str:
    """Such as "smartcrowd did worse than random (-0.2 points a round, ...)"."""
    return f"{crowd} {_STANDING[comparison.verdict]} {rival} ({evidence(comparison, measure)})"


def tally(contrasts: Mapping[str, Contrast]) -> str:
    """A sentence on a table of comparisons: which were decided, and what the papers would say."""
    by_verdict: dict[Verdict, list[str]] = {"better": [], "worse": [], "cannot tell": []}
    for label, each in contrasts.items():
        by_verdict[each.comparison.verdict].append(label)
    undecided = len(by_verdict.pop("cannot tell"))
    parts = [f"{verdict}: {'; '.join(labels)}" for verdict, labels in by_verdict.items() if labels]
    decided = f" ({'. '.join(parts)})" if parts else ""
    flagged = sum(each.papers_p < ALPHA for each in contrasts.values() if each.papers_p is not None)
    return (
        f"Of {counted(len(contrasts), 'comparison')}, the tests decide "
        f"{len(contrasts) - undecided or 'none'}{decided}. The papers' t-test would call "
        f"{flagged or 'none'} significant."
    )


def _good_end(measure: Measure) -> str:
    return "higher" if direction(measure) > 0 else "lower"
