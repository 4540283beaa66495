"""One crowd against another: the tests that decide, and the papers' own beside them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from smartcrowd.arrays import Floats
from smartcrowd.backtest.results import Comparison
from smartcrowd.backtest.shuffles import shuffle_test
from smartcrowd.backtest.verdicts import adjusted, confirmed, judge
from smartcrowd.crowds.registry import RANDOM
from smartcrowd.scoring.measures import DECIMALS, win_chances
from smartcrowd.scoring.polls import direction
from smartcrowd.study.material import Played


@dataclass(frozen=True)
class Pair:
    """Two methods, played on the same people and rounds."""

    crowd: Played
    rival: Played

    @property
    def gaps(self) -> Floats:
        return self.crowd.scores.by_round - self.rival.scores.by_round

    @property
    def shuffled(self) -> Floats | None:
        """The gap under each shuffle, where chance is what the posts must be shown to beat.

        Experts differ from a text method whatever the posts say, so shuffles cannot judge that gap.
        """
        if self.rival.name == RANDOM:
            return self.crowd.shuffled
        if self.rival.shuffled is None or self.crowd.shuffled is None:
            return None
        return self.crowd.shuffled - self.rival.shuffled


@dataclass(frozen=True)
class Contrast:
    """``papers_p`` is the papers' t-test, and ``p_win`` their Monte Carlo score."""

    crowd: str
    rival: str
    comparison: Comparison
    shuffle_p: float | None
    papers_p: float | None
    p_win: float
    p_tie: float


def contrast(pairs: Mapping[str, Pair]) -> dict[str, Contrast]:
    """Judges each labelled pair. They are one family for Holm's adjustment."""
    if not pairs:
        return {}
    trial = next(iter(pairs.values())).crowd.trial
    better = direction(trial.polls[0].measure)
    comparisons = judge({label: pair.gaps for label, pair in pairs.items()}, trial)
    shuffled = {label: pair.shuffled for label, pair in pairs.items()}
    shuffles = adjusted(
        {label: shuffle_test(gaps) for label, gaps in shuffled.items() if gaps is not None}
    )
    contrasts = {}
    for label, pair in pairs.items():
        ours, theirs = pair.crowd.scores.by_crowd, pair.rival.scores.by_crowd
        shuffle = shuffles.get(label)
        contrasts[label] = Contrast(
            pair.crowd.name,
            pair.rival.name,
            confirmed(comparisons[label], shuffle),
            shuffle.p_value if shuffle else None,
            papers_p_value(ours, theirs),
            *win_chances(better * ours, better * theirs),
        )
    return contrasts


def change(first: Pair, second: Pair) -> Comparison:
    """How much the first pair's gap exceeds the second's, in the rounds of the first.

    The second must have been played in all of them.
    """
    trial = first.crowd.trial
    rounds = {poll.round for poll in trial.polls}
    shared = [poll.round in rounds for poll in second.crowd.trial.polls]
    [comparison] = judge({"change": first.gaps - second.gaps[shared]}, trial).values()
    if first.shuffled is None or second.shuffled is None:
        return comparison
    return confirmed(comparison, shuffle_test(first.shuffled - second.shuffled))


def papers_p_value(scores: Floats, rivals: Floats) -> float | None:
    """The papers' two-sample t-test on each crowd's season score. None where it is undefined.

    It takes crowds that share their rounds and their people to be independent, which they are not.
    """
    samples = scores.round(DECIMALS), rivals.round(DECIMALS)
    if min(map(len, samples)) < 2 or not any(map(np.ptp, samples)):
        return None
    freedom = len(scores) + len(rivals) - 2
    variance = sum(len(sample) * sample.var() for sample in samples) / freedom
    error = np.sqrt(variance * (1 / len(scores) + 1 / len(rivals)))
    return float(2 * stdtr(freedom, -abs(scores.mean() - rivals.mean()) / error))
