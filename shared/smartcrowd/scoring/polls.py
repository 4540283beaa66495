"""One round's answers and its outcome: a vote among options, or estimates of a number."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from smartcrowd.arrays import Bools, Floats, Ints
from smartcrowd.scoring.voting import wisdom_scores

Answers = NDArray[Any]
Measure = Literal["points", "Brier score", "absolute error"]


def direction(measure: Measure) -> int:
    """1 where a higher score is better, and -1 where a lower one is."""
    return 1 if measure == "points" else -1


@dataclass(frozen=True)
class Poll(ABC):
    """``voters`` are indices into the panel, ascending, and ``answers`` has one for each."""

    round: str
    voters: Ints
    answers: Answers
    measure: Measure

    @abstractmethod
    def score_answers(
        self,
        answers: Answers,
        weights: Floats | None = None,
        coin: np.random.Generator | None = None,
    ) -> Floats:
        """The score of each row's joint answer. ``answers`` has shape (crowds, size)."""

    @property
    @abstractmethod
    def own_scores(self) -> Floats:
        """What each voter scored alone."""

    @property
    @abstractmethod
    def contributions(self) -> Floats:
        """How much worse the whole crowd would have done without each voter."""

    @property
    @abstractmethod
    def camps(self) -> Ints:
        """A label for each voter, shared by those who answered alike."""

    @cached_property
    def edges(self) -> Floats:
        """How much better each voter did than the round's average voter."""
        return direction(self.measure) * (self.own_scores - float(self.own_scores.mean()))

    @property
    def agreement(self) -> float:
        """The share of voters in the largest camp."""
        return float(np.bincount(self.camps).max() / len(self.voters))

    def score(
        self, seats: Ints, weights: Floats | None = None, coin: np.random.Generator | None = None
    ) -> Floats:
        """The score of each crowd in ``seats``, which has shape (crowds, size) and holds voters."""
        return self.score_answers(self.look_up(self.answers, seats), weights, coin)

    def look_up(self, values: Answers, seats: Ints) -> Answers:
        """From one value for each voter to one for each seat."""
        by_person = np.zeros(self.voters[-1] + 1, values.dtype)
        by_person[self.voters] = values
        return by_person.take(seats.T).T

    def among(self, allowed: Bools) -> Self:
        """The poll of the people who are ``allowed``, a mask over the panel."""
        kept = allowed[self.voters]
        return replace(self, voters=self.voters[kept], answers=self.answers[kept])


@dataclass(frozen=True)
class Vote(Poll):
    """Each answer indexes ``points``.

    ``squads`` has ``person`` and their list, ``squad``. It is lazy, being large and seldom needed.
    """

    points: Floats
    squads: pl.LazyFrame | None

    def score_answers(
        self,
        answers: Answers,
        weights: Floats | None = None,
        coin: np.random.Generator | None = None,
    ) -> Floats:
        return wisdom_scores(answers, self.points, weights=weights, coin=coin)

    @cached_property
    def own_scores(self) -> Floats:
        return self.points.take(self.answers)

    @cached_property
    def contributions(self) -> Floats:
        # One vote seldom changes the winner, so the crowd is scored by vote-share-weighted points.
        return self.edges / max(len(self.voters) - 1, 1)

    @property
    def camps(self) -> Ints:
        return self.answers


@dataclass(frozen=True)
class Estimate(Poll):
    """Each answer is a probability or a quantity, and scores its error."""

    truth: float
    pool: Literal["mean", "median"]

    def score_answers(
        self,
        answers: Answers,
        weights: Floats | None = None,
        coin: np.random.Generator | None = None,
    ) -> Floats:
        if self.pool == "mean":
            return self._error(np.average(answers, axis=1, weights=weights))
        return self._error(_medians(answers, weights))

    @cached_property
    def own_scores(self) -> Floats:
        return self._error(self.answers)

    @cached_property
    def contributions(self) -> Floats:
        # One estimate seldom moves a median, so the crowd is scored by its mean.
        mean = self.answers.mean(keepdims=True)
        without = mean + (mean - self.answers) / max(len(self.voters) - 1, 1)
        return self._error(without) - self._error(mean)

    @cached_property
    def camps(self) -> Ints:
        divide = 0.5 if self.measure == "Brier score" else self.truth
        return (self.answers > divide).astype(np.uint8)

    def _error(self, values: Floats) -> Floats:
        miss: Floats = np.abs(values - self.truth)
        return miss**2 if self.measure == "Brier score" else miss


def _medians(values: Floats, weights: Floats | None) -> Floats:
    """Each row's weighted median. An even split takes the midpoint, as a plain median does."""
    if weights is None:
        size = values.shape[1]
        middle = np.sort(values, axis=1)[:, [(size - 1) // 2, size // 2]]
    else:
        order = values.argsort(axis=1)
        share = (weights[order].cumsum(axis=1) / weights.sum()).round(9)
        ends = np.column_stack([(share < 0.5).sum(axis=1), (share <= 0.5).sum(axis=1)])
        middle = np.take_along_axis(values, np.take_along_axis(order, ends, 1), 1)
    return np.asarray(middle.mean(axis=1))
