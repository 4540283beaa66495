"""What an experiment is given, and how it plays a crowd method."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats
from smartcrowd.backtest.play import MethodScores, play
from smartcrowd.backtest.results import Backtest, MethodResult, Skipped
from smartcrowd.backtest.run import summarise
from smartcrowd.backtest.shuffles import shuffled_scores
from smartcrowd.backtest.trial import Trial
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.method import Method
from smartcrowd.crowds.registry import find_method
from smartcrowd.errors import MissingInputError
from smartcrowd.knowledge.explanation import Explanation
from smartcrowd.scoring.polls import Measure
from smartcrowd.season import Season
from smartcrowd.settings import Settings
from smartcrowd.text.corpus import WordCounts

SMARTCROWD = "smartcrowd"
STRATEGY_DIVERSE = "strategy-diverse"
EXPERTS = "expert-top-10"
MULTI_VIEW = "multi-view"
#: The largest crowd in either paper.
_LARGEST_CROWD = 200
#: Crowds that seat more than this share of the voters are much the same crowd.
_MOST_SEATED = 0.75


@dataclass(frozen=True)
class Played:
    """A method's scores, with the people and rounds that they were made on."""

    scores: MethodScores
    trial: Trial

    @classmethod
    def of(cls, method: str | Method, trial: Trial, size: int | None = None) -> Played:
        return cls(play(find_method(method), trial, size), trial)

    @property
    def name(self) -> str:
        return self.scores.name

    @property
    def score(self) -> float:
        return float(self.scores.by_round.mean())

    @cached_property
    def shuffled(self) -> Floats | None:
        """The true score and then each shuffle's, if the method reads posts."""
        if not self.scores.samples:
            return None
        return shuffled_scores({self.name: self.scores.samples}, self.trial)[self.name]


@dataclass(frozen=True)
class Material:
    """``scored`` gives a method's share of the ``backtest``, so that it is not played twice.

    ``counts`` are the words behind the first checkpoint's vectors. ``examples`` are the user's own
    labelled posts, if the classifiers did not learn from the shipped ones.
    """

    season: Season
    checkpoints: Sequence[Checkpoint]
    settings: Settings
    scored: Callable[[str], MethodScores | Skipped]
    backtest: Backtest | None
    counts: WordCounts | None = None
    examples: pl.DataFrame | None = None
    explanation: Explanation | None = None

    @cached_property
    def trial(self) -> Trial:
        return Trial.of(self.season, self.checkpoints, self.settings)

    @property
    def compared(self) -> Backtest:
        # A missing backtest is one that could not be run, and the trial says why.
        return self.backtest or summarise([], self.trial)

    @property
    def measure(self) -> Measure:
        return self.compared.measure

    @property
    def known(self) -> Known:
        """What was known at the first scored round."""
        return self.trial.stretches[0].known

    @property
    def checkpoint(self) -> Checkpoint:
        """The first one, which the descriptions of clusters and types are of."""
        if not self.checkpoints:
            raise MissingInputError(self.trial.without_text)
        return self.checkpoints[0]

    def row(self, name: str) -> MethodResult:
        """A method's row in the backtest."""
        for skipped in self.compared.skipped:
            if skipped.name == name:
                raise MissingInputError(skipped.reason)
        return next(row for row in self.compared.methods if row.name == name)

    def play(self, name: str, size: int | None = None) -> Played:
        trial = self.trial
        if size and any(stretch.known.size != size for stretch in trial.stretches):
            return Played.of(name, trial, size)
        scores = self.scored(name)
        if isinstance(scores, Skipped):
            raise MissingInputError(scores.reason)
        return Played(scores, trial)

    def available(self, names: Iterable[str]) -> list[str]:
        """Those of the methods that the backtest could play."""
        played = {row.name for row in self.compared.methods}
        return [name for name in names if name in played]

    def multiples(self, factors: Iterable[int]) -> list[int]:
        """The usual crowd size, then those of its multiples that are worth trying."""
        size = self.known.size
        return [size, *self.feasible(size * factor for factor in factors)]

    def feasible(self, sizes: Iterable[int]) -> list[int]:
        """Leaves out the sizes at which a crowd would usually be nearly everyone who voted."""
        return [size for size in sizes if has_choice(self.trial, size) and size <= _LARGEST_CROWD]

    def by_size(self, name: str, sizes: Iterable[int]) -> dict[int, Played]:
        """The method at each size for which it has the people."""
        played = {}
        for size in sizes:
            with suppress(MissingInputError):
                played[size] = self.play(name, size)
        return played


def has_choice(trial: Trial, size: int) -> bool:
    """Whether a usual round has enough voters for two crowds of this size to differ."""
    return bool(size <= _MOST_SEATED * np.median([len(poll.voters) for poll in trial.polls]))
