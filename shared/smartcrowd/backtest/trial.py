"""The people and rounds on which every method in a backtest is tried."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import groupby

import numpy as np
import polars as pl

from smartcrowd.arrays import Ints
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.crowds.known import Known, past_standings
from smartcrowd.crowds.profiles import Profiles
from smartcrowd.errors import MissingInputError
from smartcrowd.scoring.panel import Panel, answers_of
from smartcrowd.scoring.polls import Poll
from smartcrowd.season import Season
from smartcrowd.settings import Settings
from smartcrowd.time_rule import resolved_by

#: A checkpoint that describes less of the panel than this is not worth losing the rest for.
LEAST_DESCRIBED = 0.2


@dataclass(frozen=True)
class Stretch:
    """The rounds that one checkpoint serves. Only ``known.people`` are in its polls."""

    fitted: datetime | None
    known: Known
    polls: tuple[Poll, ...]

    def among(self, people: Ints) -> Stretch:
        """The stretch for a sub-population, less any round in which none of them voted."""
        people = np.intersect1d(self.known.people, people)
        allowed = np.zeros(len(self.known.participants), bool)
        allowed[people] = True
        polls = (poll.among(allowed) for poll in self.polls)
        voted_in = tuple(poll for poll in polls if len(poll.voters))
        return Stretch(self.fitted, replace(self.known, people=people), voted_in)


@dataclass(frozen=True)
class Trial:
    """``without_text`` is the reason that the text methods cannot be tried, if there is one."""

    season: Season
    settings: Settings
    panel: Panel
    stretches: tuple[Stretch, ...]
    without_text: str | None = None

    @classmethod
    def of(cls, season: Season, checkpoints: Sequence[Checkpoint], settings: Settings) -> Trial:
        panel = Panel.of(season, pool=settings.crowds.pool)
        if not panel.polls:
            raise MissingInputError(_why_nothing_is_scored(season))
        history = season.before(panel.polls[0].round).history
        known = Known(
            panel.participants,
            np.arange(len(panel.participants)),
            settings.crowds,
            standings=past_standings(history, panel.participants),
        )
        whole = Stretch(None, known, panel.polls)
        try:
            return cls(season, settings, panel, _by_checkpoint(whole, season, checkpoints))
        except MissingInputError as reason:
            return cls(season, settings, panel, (whole,), str(reason))

    @cached_property
    def polls(self) -> tuple[Poll, ...]:
        return tuple(poll for stretch in self.stretches for poll in stretch.polls)

    def among(self, people: Ints) -> Trial:
        """The same trial for a sub-population, given as indices into the panel."""
        stretches = (stretch.among(people) for stretch in self.stretches)
        voted_in = tuple(stretch for stretch in stretches if stretch.polls)
        if not voted_in:
            raise MissingInputError("None of these people took part in a scored round.")
        return replace(self, stretches=voted_in)

    def during(self, rounds: Container[str]) -> Trial:
        """The same trial, scored on some of its rounds. Methods still learn from the others."""
        stretches = (
            replace(stretch, polls=tuple(poll for poll in stretch.polls if poll.round in rounds))
            for stretch in self.stretches
        )
        return replace(self, stretches=tuple(stretch for stretch in stretches if stretch.polls))

    def past(self, poll: Poll) -> tuple[Poll, ...]:
        """The rounds that had been resolved by a poll's deadline."""
        return self._pasts[poll.round]

    @cached_property
    def _pasts(self) -> dict[str, tuple[Poll, ...]]:
        rounds, pasts = self.season.rounds, {}
        for name, deadline in rounds.select("round", "deadline").iter_rows():
            resolved = set(rounds.filter(resolved_by(deadline))["round"].to_list())
            pasts[name] = tuple(poll for poll in self.panel.polls if poll.round in resolved)
        return pasts


def _by_checkpoint(
    whole: Stretch, season: Season, checkpoints: Sequence[Checkpoint]
) -> tuple[Stretch, ...]:
    if not checkpoints:
        raise MissingInputError(
            "There are no posts, or too few members had posted enough before any deadline."
        )
    participants = whole.known.participants
    fits = [
        (checkpoint.instant, Profiles.of(checkpoint, participants))
        for checkpoint in sorted(checkpoints, key=lambda checkpoint: checkpoint.instant)
    ]
    usable = [fit for fit in fits if len(fit[1].described) >= LEAST_DESCRIBED * len(participants)]
    if not usable:
        most = max(len(profiles.described) for _, profiles in fits)
        raise MissingInputError(
            f"Only {most:,} of the {len(participants):,} members have posted enough, so the "
            "whole panel is compared without the methods that read posts."
        )
    stretches = tuple(stretch for stretch in _serve(whole, season, usable) if stretch.polls)
    if not stretches:
        raise MissingInputError("No round has been scored since enough members had posted.")
    return stretches


def _serve(
    whole: Stretch, season: Season, fits: Sequence[tuple[datetime, Profiles]]
) -> Iterator[Stretch]:
    deadlines = dict(season.rounds.select(pl.col("round", "deadline")).iter_rows())
    instants = [instant for instant, _ in fits]
    for so_far, polls in groupby(
        whole.polls, lambda poll: bisect_right(instants, deadlines[poll.round])
    ):
        if so_far:
            instant, profiles = fits[so_far - 1]
            known = replace(whole.known, profiles=profiles)
            yield Stretch(instant, known, tuple(polls)).among(profiles.described)


def _why_nothing_is_scored(season: Season) -> str:
    if answers_of(season).is_empty():
        return "There is nothing to backtest. Import picks and points, or estimates and truths."
    answers, outcomes = ("estimates", "truths") if season.picks.is_empty() else ("picks", "points")
    return (
        f"No round has both {answers} and {outcomes}. Import the {outcomes}, and check that they, "
        f"the {answers} and any rounds table name the rounds alike."
    )
