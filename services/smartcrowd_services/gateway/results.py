"""Finds the results that runs have left in the store. Nothing here waits or computes."""

import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

import polars as pl
import sqlalchemy as sa

from smartcrowd.backtest.results import Backtest
from smartcrowd.errors import RunError
from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.events.outputs import Portrait, Ranked
from smartcrowd.events.tables import OUTCOMES, RUNS, State
from smartcrowd.fpl.advice.replay import Replay
from smartcrowd.knowledge.explanation import Explanation
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.codec import decode
from smartcrowd.store.store import Store
from smartcrowd.study.findings import Study

#: Judges a run by its id and its question.
Fits = Callable[[str, Survey], bool]
#: What reading may raise if another release wrote the result, or an erasure has removed it.
_UNREADABLE = (TypeError, ValueError, LookupError, ImportError, RunError)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Goal[T]:
    name: str
    result: type[T]


ADVICE = Goal("advice", Ranked)
BACKTEST = Goal("backtest", Backtest)
CROWD = Goal("crowd", Portrait)
EXPLANATION = Goal("explanation", Explanation)
REPLAY = Goal("replay", Replay)
STUDY = Goal("study", Study)


@dataclass(frozen=True)
class Result[T]:
    value: T
    digest: Digest
    survey: Survey
    finished: datetime


class Results:
    """Runs' questions and artifacts never change, so each is decoded once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._survey = lru_cache(1024)(self._read_survey)
        self._value: Callable[[Digest, type], object] = lru_cache(32)(self._read_value)
        self._ballot_rounds = lru_cache(1024)(self._read_ballot_rounds)

    def newest[T](self, goal: Goal[T], fits: Fits) -> Result[T] | None:
        """From the latest run that ``fits`` and has reached this goal, whatever else it did."""
        for outcome, survey in self._outcomes(goal, State.DONE, fits):
            if isinstance(value := self._value(outcome.output, goal.result), goal.result):
                return Result(value, outcome.output, survey, outcome.finished)
        return None

    def obstacle(self, goal: Goal[Any], fits: Fits) -> str | None:
        """What input the goal last lacked."""
        return next((one.error for one, _ in self._outcomes(goal, State.SKIPPED, fits)), None)

    def saw_ballots(self, survey: Survey) -> bool:
        """Whether its inputs hold any ballot of the round that it asks about."""
        parts = survey.catalog.of("ballots")
        try:
            return any(survey.round in self._ballot_rounds(part.digest) for part in parts)
        except FileNotFoundError:
            return True

    def _outcomes(self, goal: Goal[Any], state: State, fits: Fits) -> Iterator[tuple[Any, Survey]]:
        query = OUTCOMES.select().filter_by(goal=goal.name, state=state).join(RUNS)
        with self._store.engine.connect() as connection:
            outcomes = connection.execute(query.order_by(RUNS.c.submitted.desc())).all()
        for outcome in outcomes:
            if (survey := self._survey(outcome.run, goal.name)) and fits(outcome.run, survey):
                yield outcome, survey

    def _read_survey(self, run: str, goal: str) -> Survey | None:
        with self._store.engine.connect() as connection:
            goals = connection.scalar(sa.select(RUNS.c.goals).filter_by(id=run))
        try:
            survey: Survey = decode(json.loads(goals or "{}")[goal])
        except _UNREADABLE:
            return None
        return survey

    def _read_value(self, digest: Digest, kind: type) -> object:
        try:
            return self._store.artifacts.load(digest, kind)
        except _UNREADABLE:
            log.warning("passed over a result that cannot be read", extra={"digest": digest})
            return None

    def _read_ballot_rounds(self, part: Digest) -> frozenset[str]:
        path = self._store.artifacts.path(part)
        return frozenset(pl.read_parquet(path, columns=["round"], glob=False)["round"].unique())
