"""Results as sentences, which claim no more than the verdicts allow."""

from collections.abc import Iterable, Mapping

import numpy as np

from smartcrowd.backtest.results import Comparison, Verdict
from smartcrowd.scoring.polls import Measure, direction
from smartcrowd.scoring.significance import ALPHA
from smartcrowd.study.contrasts import Contrast, Pair, change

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
    if _leaves_out_zero(comparison):
        unmet = "the shuffle test" if comparison.p_value <= ALPHA else "the adjusted test on rounds"
        return f"{text}, which {unmet} does not confirm"
    if comparison.detectable:
        return f"{text}; these rounds could have shown a gap of {number(comparison.detectable, 2)}"
    return text


def standing(crowd: str, rival: str, comparison: Comparison, measure: Measure) -> str:
    """Such as "smartcrowd did worse than random (-0.2 points a round, ...)"."""
    return f"{crowd} {_STANDING[comparison.verdict]} {rival} ({evidence(comparison, measure)})"


def dependence(pairs: Mapping[str, Pair], measure: Measure) -> str:
    """Whether smartcrowd's gap to random crowds differs between two settings, each described."""
    shift = change(*pairs.values())
    gaps = listed(f"{_gap(pair)} {where}" for where, pair in pairs.items())
    return (
        f"{'Cannot tell' if shift.verdict == 'cannot tell' else 'Yes'}: smartcrowd's score minus "
        f"that of random crowds is {gaps} (a difference of {evidence(shift, measure)})."
    )


def tally(contrasts: Mapping[str, Contrast]) -> str:
    """A sentence on a table of comparisons: which were decided, and what the papers would say."""
    by_verdict: dict[Verdict, list[str]] = {"better": [], "worse": [], "cannot tell": []}
    for label, each in contrasts.items():
        by_verdict[each.comparison.verdict].append(label)
    undecided = [contrasts[label].comparison for label in by_verdict.pop("cannot tell")]
    total = counted(len(contrasts), "comparison")
    sentences = [f"The tests decide {len(contrasts) - len(undecided) or 'none'} of {total}."]
    for verdict, labels in by_verdict.items():
        if labels:
            sentences.append(f"{verdict.capitalize()}: {'; '.join(labels)}.")
    if unconfirmed := sum(map(_leaves_out_zero, undecided)):
        sentences.append(
            f"In {unconfirmed} undecided, the interval leaves out zero but the adjusted tests do "
            "not confirm it."
        )
    if tested := [each.papers_p for each in contrasts.values() if each.papers_p is not None]:
        flagged = sum(p_value < ALPHA for p_value in tested)
        sentences.append(f"The papers' t-test would call {flagged or 'none'} significant.")
    return " ".join(sentences)


def _leaves_out_zero(comparison: Comparison) -> bool:
    low, high = comparison.low, comparison.high
    return low is not None and high is not None and not low <= 0 <= high


def _gap(pair: Pair) -> str:
    return number(float(pair.gaps.mean()), 2, signed=True)


def _good_end(measure: Measure) -> str:
    return "higher" if direction(measure) > 0 else "lower"
