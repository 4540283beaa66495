"""The permutation test: would a text method do as well with other people's posts?

Handing the fitted vectors or types to other people leaves the chosen seats as they are, and changes
only who sits in them. So nothing is refitted or chosen again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from smartcrowd.arrays import Floats, Ints
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.seating import Seating
from smartcrowd.scoring.measures import DECIMALS
from smartcrowd.seeds import generator

#: The smallest p-value is then 1/400, which survives Holm's adjustment for up to 20 methods.
SHUFFLES = 399


@dataclass(frozen=True)
class ShuffleTest:
    """How far the true labelling scored above the mean shuffle, and the two-sided p-value."""

    difference: float
    p_value: float


def shuffle_tests(samples: Mapping[str, Sequence[Seating]], trial: Trial) -> dict[str, ShuffleTest]:
    """Tests each method, given some of its crowds for each of the trial's rounds."""
    return {name: shuffle_test(scores) for name, scores in shuffled_scores(samples, trial).items()}


def shuffled_scores(samples: Mapping[str, Sequence[Seating]], trial: Trial) -> dict[str, Floats]:
    """Each method's score with the true labelling, followed by its score under each shuffle."""
    if not samples:
        return {}
    shuffles = _shuffles(len(trial.panel.participants), generator(trial.settings.seed, "shuffles"))
    totals = {name: np.zeros(1 + SHUFFLES) for name in samples}
    for index, poll in enumerate(trial.polls):
        seatings = {name: rounds[index] for name, rounds in samples.items()}
        seated = np.unique(np.concatenate([each.seats.ravel() for each in seatings.values()]))
        answers = poll.look_up(poll.answers, relabel(seated, poll.voters, shuffles))
        for name, seating in seatings.items():
            crowds, size = seating.seats.shape
            by_seat = answers[seated.searchsorted(seating.seats.T)].reshape(size, -1)
            scores = poll.score_answers(by_seat.T, seating.weights)
            totals[name] += scores.reshape(crowds, -1).mean(axis=0)
    return {name: total / len(trial.polls) for name, total in totals.items()}


def relabel(seated: Ints, voters: Ints, shuffles: Ints) -> Ints:
    """Who takes each seated person's place under each shuffle, with shape (seated, shuffles).

    ``shuffles`` has a permutation of the panel in each column. Where it names an absentee it is
    followed on to the next voter, which permutes the voters and keeps pairs from round to round.
    """
    people, count = shuffles.shape
    is_absent = np.ones(people, bool)
    is_absent[voters] = False
    relabelled = shuffles[seated].ravel()
    waiting = np.flatnonzero(is_absent.take(relabelled))
    while len(waiting):
        onward = shuffles.take(relabelled[waiting] * np.intp(count) + waiting % count)
        relabelled[waiting] = onward
        waiting = waiting[is_absent.take(onward)]
    return relabelled.reshape(len(seated), count)


def _shuffles(people: int, rng: np.random.Generator) -> Ints:
    shuffles = np.empty((people, 1 + SHUFFLES), np.min_scalar_type(people))
    shuffles[:, 0] = np.arange(people)
    for column in range(1, 1 + SHUFFLES):
        shuffles[:, column] = rng.permutation(people)
    return shuffles


def shuffle_test(scores: Floats) -> ShuffleTest:
    """``scores`` begins with the true labelling's."""
    departures = (scores - scores.mean()).round(DECIMALS)
    as_extreme = np.abs(departures) >= abs(departures[0])
    return ShuffleTest(float(departures[0]), float(as_extreme.mean()))
