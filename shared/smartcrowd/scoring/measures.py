"""The papers' measures of a set of crowds, beyond the wisdom score."""

from collections.abc import Sequence

import numpy as np

from smartcrowd.arrays import Floats
from smartcrowd.scoring.polls import Poll, direction

#: Scores that agree to this many decimals differ only by the order of a sum.
DECIMALS = 9


def personal_means(polls: Sequence[Poll], values: Sequence[Floats], people: int) -> Floats:
    """Each person's mean value over their own rounds, or NaN if they have none.

    ``values`` has one array for each poll, with an entry for each of its voters.
    """
    voters = np.concatenate([poll.voters for poll in polls])
    rounds = np.bincount(voters, minlength=people)
    totals = np.bincount(voters, np.concatenate(values), people)
    return np.asarray(totals / np.where(rounds, rounds, np.nan))


def beats_share(by_round: Floats, polls: Sequence[Poll], people: int) -> float:
    """The share of individuals whom a crowd beats, each over the rounds that they took part in."""
    leads = [
        direction(poll.measure) * (score - poll.own_scores)
        for score, poll in zip(by_round, polls, strict=True)
    ]
    mean_leads = personal_means(polls, leads, people)
    return float(np.mean(mean_leads[~np.isnan(mean_leads)].round(DECIMALS) > 0))


def win_chances(scores: Floats, rivals: Floats) -> tuple[float, float]:
    """P(win) and P(tie) for one of ``scores`` against one of ``rivals``, where higher wins.

    P(win) is the exact value of what the papers estimate as the Monte Carlo score.
    """
    scores, rivals = scores.round(DECIMALS), np.sort(rivals.round(DECIMALS))
    below = rivals.searchsorted(scores, "left")
    level = rivals.searchsorted(scores, "right") - below
    return float(below.mean() / len(rivals)), float(level.mean() / len(rivals))


def judgment_diversity(member_scores: Floats) -> Floats:
    """Equation 4 of both papers: the mean gap between two members' scores, for each crowd.

    ``member_scores`` has shape (crowds, size). The 2019 paper passes each week's scores, and the
    2018 paper the season's.
    """
    size = member_scores.shape[1]
    # In sorted order, a score is the larger of a pair once for each score before it.
    times_larger_less_smaller = 2.0 * np.arange(size) - (size - 1)
    gaps: Floats = np.einsum("cs,s->c", np.sort(member_scores, axis=1), times_larger_less_smaller)
    return gaps / max(size * (size - 1) / 2, 1)
