"""One method, played through a trial's rounds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from smartcrowd.arrays import Floats
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.method import Method
from smartcrowd.crowds.seating import NOBODY, Seating
from smartcrowd.errors import MissingInputError
from smartcrowd.scoring.measures import judgment_diversity
from smartcrowd.scoring.polls import Poll
from smartcrowd.seeds import generator

#: The shuffle test rescores as many of a method's crowds as fill this many seats.
_SHUFFLED_SEATS = 300
#: Judgment diversity and the share of stand-ins are measured on at most this many crowds.
_DESCRIBED_CROWDS = 250


@dataclass(frozen=True)
class MethodScores:
    """One method's scores: their mean in each round, and each crowd's mean over the rounds.

    ``size`` is the most seats that it filled. For a method that reads text, ``samples`` holds a
    few of each round's crowds, for the shuffle test.
    """

    name: str
    size: int
    by_round: Floats
    by_crowd: Floats
    judgment_diversity: float
    stand_in_share: float
    samples: tuple[Seating, ...]


def seatings(
    method: Method, trial: Trial, size: int | None = None
) -> Iterator[tuple[Poll, Seating]]:
    """Each round's poll and who sits in it. ``size`` overrides the settings."""
    if method.reads_text and trial.without_text:
        raise MissingInputError(trial.without_text)
    seed = trial.settings.seed
    for stretch in trial.stretches:
        known = stretch.known if size is None else stretch.known.sized(size)
        if len(trial.stretches) > 1:
            # A copy takes its distance matrices with it, so that they do not pile up over refits.
            known = replace(known, profiles=replace(known.profiles))
        if method.follows_season:
            # Early rounds have no record and fall back on the lot, but some round must have one.
            method.check(replace(known, past=trial.past(trial.polls[-1])))
        else:
            method.check(known)
            chosen = method.crowds(known, seed, stretch.fitted)
        for poll in stretch.polls:
            if method.follows_season:
                chosen = method.crowds(replace(known, past=trial.past(poll)), seed, stretch.fitted)
            yield poll, method.seat(chosen, poll.voters, seed, poll.round)


def play(method: Method, trial: Trial, size: int | None = None) -> MethodScores:
    """Raises `MissingInputError` if the method lacks something that it needs."""
    by_round, diversity, stand_ins, samples = [], [], [], []
    totals: Floats = np.zeros(1)
    most_seats = 0
    for poll, seating in seatings(method, trial, size):
        scores = _score(method, trial, poll, seating)
        by_round.append(scores.mean())
        totals = totals + scores
        seats = seating.seats.shape[1]
        most_seats = max(most_seats, seats)
        described = seating.sample(_DESCRIBED_CROWDS)
        diversity.append(judgment_diversity(poll.look_up(poll.own_scores, described.seats)).mean())
        stand_ins.append(np.mean(described.stands_in_for != NOBODY))
        if method.reads_text:
            samples.append(seating.sample(max(1, _SHUFFLED_SEATS // seats)))
    return MethodScores(
        method.name,
        most_seats,
        np.array(by_round),
        totals / len(by_round),
        float(np.mean(diversity)),
        float(np.mean(stand_ins)),
        tuple(samples),
    )


def _score(method: Method, trial: Trial, poll: Poll, seating: Seating) -> Floats:
    settings = trial.settings
    tossed = settings.crowds.ties == "random"
    coin = generator(settings.seed, method.name, "ties", poll.round) if tossed else None
    return poll.score(seating.seats, seating.weights, coin)
