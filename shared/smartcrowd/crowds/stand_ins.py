"""Rules for who takes an absent member's seat.

A rule is given the absent member of each empty seat and the round's voters. It returns a function
that names the candidates for some of those seats at a rank, from 0, as positions among the voters.
"""

from collections.abc import Callable

import numpy as np

from smartcrowd.arrays import Ints
from smartcrowd.crowds.profiles import Profiles
from smartcrowd.geometry import MATRIX_LIMIT

Candidates = Callable[[Ints, int], Ints]
#: (absent members, voters, crowd size, generator) -> candidates
StandIns = Callable[[Ints, Ints, int, np.random.Generator], Candidates]

_CELLS_AT_ONCE = 2_000_000
#: More than the whole range of cosine similarity, so that any cluster-mate comes first.
_SAME_CLUSTER_BONUS = np.float32(3)


def any_voter(absent: Ints, voters: Ints, size: int, rng: np.random.Generator) -> Candidates:
    return lambda seats, rank: rng.integers(len(voters), size=len(seats))


def next_in(ranking: Ints) -> StandIns:
    """The best voter in ``ranking``, which lists everyone who may sit, best first."""

    def rule(absent: Ints, voters: Ints, size: int, rng: np.random.Generator) -> Candidates:
        best = voters.searchsorted(ranking[np.isin(ranking, voters, kind="table")][:size])
        return lambda seats, rank: np.full(len(seats), best[rank])

    return rule


def same_group(labels: Ints) -> StandIns:
    """A random voter with the same label, then any voter."""

    def rule(absent: Ints, voters: Ints, size: int, rng: np.random.Generator) -> Candidates:
        by_label = np.lexsort((rng.random(len(voters)), labels[voters]))
        groups = np.arange(labels.max() + 2)
        bounds = labels[voters[by_label]].searchsorted(groups)
        first, peers = bounds[labels[absent]], np.diff(bounds)[labels[absent]]
        start = (rng.random(len(absent)) * peers).astype(np.intp)

        def candidates(seats: Ints, rank: int) -> Ints:
            found = rng.integers(len(voters), size=len(seats))
            has_peer = np.flatnonzero(rank < peers[seats])
            seats = seats[has_peer]
            found[has_peer] = by_label[first[seats] + (start[seats] + rank) % peers[seats]]
            return found

        return candidates

    return rule


def nearest(profiles: Profiles, labels: Ints | None = None) -> StandIns:
    """The voter who writes most like the absent member: from the same cluster, then from any.

    Of more than `MATRIX_LIMIT` voters, a random sample of that many is searched.
    """

    def rule(absent: Ints, voters: Ints, size: int, rng: np.random.Generator) -> Candidates:
        bench = np.arange(len(voters))
        if len(bench) > MATRIX_LIMIT:
            bench = rng.choice(bench, max(MATRIX_LIMIT, size), replace=False)
        is_absent = np.bincount(absent) > 0
        members, row = np.flatnonzero(is_absent), (is_absent.cumsum() - 1)[absent]
        step = max(1, _CELLS_AT_ONCE // len(bench))
        ranked = [
            closest(members[start : start + step], voters[bench], size)
            for start in range(0, len(members), step)
        ]
        by_rank = bench[np.concatenate(ranked).T]
        return lambda seats, rank: by_rank[rank].take(row[seats])

    def closest(members: Ints, others: Ints, depth: int) -> Ints:
        apart = -profiles.similarities(members, others)
        if labels is not None:
            apart -= _SAME_CLUSTER_BONUS * (labels[members, None] == labels[others])
        rows = np.arange(len(members))
        ranked = np.empty((len(members), depth), np.intp)
        for rank in range(depth):
            ranked[:, rank] = apart.argmin(axis=1)
            apart[rows, ranked[:, rank]] = np.inf
        return ranked

    return rule
