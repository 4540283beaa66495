"""Crowds chosen for how well their members have done."""

from collections.abc import Callable, Sequence

import numpy as np

from smartcrowd.arrays import Floats, Ints
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.sampling import draw
from smartcrowd.crowds.seating import Assembly, Crowds
from smartcrowd.crowds.stand_ins import next_in
from smartcrowd.scoring.measures import DECIMALS
from smartcrowd.scoring.polls import Poll

#: Everyone starts with this many average rounds, so that one lucky round makes no expert.
_PRIOR_ROUNDS = 5
_RECENT_ROUNDS = 10


def experts(percent: int, known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """Random crowds from the top ``percent`` of the people, or the top ``size`` if that is more."""
    ranking = expert_ranking(known, rng)
    pool = ranking[: max(size, -(-len(ranking) * percent // 100))]
    return Crowds(draw(pool, size, known.settings.count, rng), next_in(ranking))


def recent_top_five(known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """The select crowd of Mannes, Soll and Larrick (2014), which has five members at any size."""
    people = len(known.participants)
    recent, whole = (record(polls, people) for polls in (known.past[-_RECENT_ROUNDS:], known.past))
    ranking = _rank(known.people, [recent, whole], rng)
    return Crowds(ranking[None, :5], next_in(ranking))


def contribution_weights(known: Known, size: int, rng: np.random.Generator) -> Assembly:
    """Budescu and Chen (2015): those who have helped the crowd, weighted by how much.

    If none of them turns out, everyone who does has an equal say.
    """
    helped = _shrunk_mean(known.past, lambda poll: poll.contributions, len(known.participants))

    def weigh(voters: Ints) -> Floats:
        weights = np.maximum(helped[voters], 0)
        return weights if weights.any() else np.ones(len(voters))

    return Assembly(weigh)


def expert_ranking(known: Known, rng: np.random.Generator) -> Ints:
    """The people, best first: by past seasons, then by their record so far, then by lot."""
    this_season = record(known.past, len(known.participants))
    merits = [this_season] if known.standings is None else [known.standings, this_season]
    return _rank(known.people, merits, rng)


def record(polls: Sequence[Poll], people: int) -> Floats:
    """Each person's mean lead over the average voter, shrunk towards zero."""
    return _shrunk_mean(polls, lambda poll: poll.edges, people).round(DECIMALS)


def _shrunk_mean(polls: Sequence[Poll], values: Callable[[Poll], Floats], people: int) -> Floats:
    if not polls:
        return np.zeros(people)
    voters = np.concatenate([poll.voters for poll in polls])
    totals = np.bincount(voters, np.concatenate([values(poll) for poll in polls]), people)
    return totals / (np.bincount(voters, minlength=people) + _PRIOR_ROUNDS)


def _rank(people: Ints, merits: Sequence[Floats], rng: np.random.Generator) -> Ints:
    by_lot = rng.permutation(people)
    return by_lot[np.lexsort([-merit[by_lot] for merit in reversed(merits)])]
