"""From the crowds that a method chose to who sits in a round, given who turned out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from smartcrowd.arrays import Floats, Ints
from smartcrowd.crowds.stand_ins import Candidates, StandIns, any_voter
from smartcrowd.errors import InputError

NOBODY = -1
_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Seating:
    """A round's crowds. ``seats`` has shape (crowds, size), and holds voters only.

    ``stands_in_for`` has the same shape, and is `NOBODY` where members sit in their own right.
    ``weights`` has shape (size,), or is None if every seat counts the same.
    """

    seats: Ints
    stands_in_for: Ints
    weights: Floats | None = None

    def sample(self, count: int) -> Self:
        """At most ``count`` of the crowds, evenly spaced, and detached from the rest."""
        rows = np.arange(0, len(self.seats), -(-len(self.seats) // count))
        return replace(self, seats=self.seats[rows], stands_in_for=self.stands_in_for[rows])


@dataclass(frozen=True)
class Crowds:
    """Crowds with named members, shape (crowds, size). Users are shown the first."""

    members: Ints
    stand_ins: StandIns = any_voter

    def seat(self, voters: Ints, rng: np.random.Generator) -> Seating:
        """Gives each absent member's seat to the best candidate who is not yet in that crowd.

        ``voters`` ascend. If there are no more of them than seats, they all sit.
        """
        count, size = self.members.shape
        if len(voters) <= size:
            shape = (count, len(voters))
            return Seating(np.broadcast_to(voters, shape), np.broadcast_to(NOBODY, shape))
        position = np.full(max(voters[-1], self.members.max()) + 1, NOBODY)
        position[voters] = np.arange(len(voters))
        seats = position[self.members]
        is_empty = seats == NOBODY
        if is_empty.any():
            candidates = self.stand_ins(self.members[is_empty], voters, size, rng)
            _fill(seats, candidates, len(voters))
        return Seating(voters[seats], np.where(is_empty, self.members, NOBODY))


@dataclass(frozen=True)
class Assembly:
    """One crowd formed from whoever turns out. ``weigh`` maps the voters to their weights.

    A voter whose weight is zero does not sit.
    """

    weigh: Callable[[Ints], Floats]

    def seat(self, voters: Ints, rng: np.random.Generator) -> Seating:
        weights = self.weigh(voters)
        if weights.shape != voters.shape or not (weights.min() >= 0 < weights.max() < np.inf):
            raise InputError(
                f"A crowd cannot be formed from the weights {weights}. Give each of the "
                f"{len(voters)} voters a finite weight of zero or more, and someone more than zero."
            )
        seats = voters[None, weights > 0]
        weights = weights[weights > 0]
        return Seating(seats, np.full_like(seats, NOBODY), weights if np.ptp(weights) else None)


def _fill(seats: Ints, candidates: Candidates, turnout: int) -> None:
    """Fills the empty ``seats`` in place. They all call their next candidate at the same time."""
    step = max(1, _CELLS_AT_ONCE // turnout)
    filled = 0
    for start in range(0, len(seats), step):
        batch = seats[start : start + step]
        # Which seat has called each voter, crowd by crowd. One spare cell takes the absentees.
        first_cell = np.arange(len(batch)) * (turnout + 1) + 1
        caller = np.zeros(len(batch) * (turnout + 1), np.int32)
        caller[first_cell[:, None] + batch] = NOBODY
        empty = np.flatnonzero(batch == NOBODY)
        offsets = first_cell[empty // batch.shape[1]]
        cells = np.empty_like(empty)
        waiting = np.arange(len(empty))
        rank = 0
        while len(waiting):
            called = offsets[waiting] + candidates(waiting + filled, rank)
            cells[waiting] = called
            ticket = (waiting + 1).astype(np.int32)
            before = caller[called]
            # Where two seats call the same free voter, the later one gets them.
            caller[called] = np.where(before, before, ticket)
            waiting = waiting[caller[called] != ticket]
            rank += 1
        batch.put(empty, cells - offsets)
        filled += len(empty)
