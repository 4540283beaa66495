"""What can be asked of a season. The command line, the gateway and the scheduler all ask here."""

import json
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.events.jobs import Job, StagedFile
from smartcrowd.events.jobs.ingestion import Goal, Survey
from smartcrowd.settings import Settings
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.store import Store
from smartcrowd.tables.labels import read_rounds
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.calendar import Calendar
from smartcrowd_services.runtime.config import variable

SIMULATED = "simulated"


def home_settings(preset: str | None = None, changes: dict[str, Any] | None = None) -> Settings:
    """The settings that the environment gives, under any that are given here."""
    try:
        standing = dict(json.loads(variable("SETTINGS") or "{}"))
    except ValueError, TypeError:
        raise InputError('SMARTCROWD_SETTINGS should be JSON like {"crowds.size": 12}.') from None
    return Settings.of(preset or variable("PRESET") or "default", standing | (changes or {}))


class Questions:
    """Each method gives the job that opens a goal, pinned to the data as it is now."""

    def __init__(
        self, store: Store, *, season: str | None = None, settings: Settings | None = None
    ) -> None:
        everything = read_catalog(store)
        self._store = store
        self.season = everything.season(season)
        self.catalog = everything.within(self.season)
        self.settings = settings or home_settings()

    @property
    def simulated(self) -> bool:
        return self.season == SIMULATED

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.of(self._store, self.catalog)

    def backtest(self) -> Survey:
        return self._survey("backtest")

    def advice(self, round_id: str | None = None, method: str | None = None) -> Survey:
        """As of a past round's deadline or, for a round that is still open, as of now."""
        now = clock.now()
        chosen = read_rounds(pl.Series([round_id]))[0] if round_id else None
        chosen = chosen or self.calendar.open_round(now)
        deadline = chosen and self.calendar.deadline(chosen)
        as_of = self.calendar.last_news(now) if deadline and now < deadline else None
        method = method or variable("METHOD")
        return replace(self._survey("advice"), round=chosen, as_of=as_of, method=method)

    def crowd(self, round_id: str | None = None) -> Survey:
        return replace(self.advice(round_id), goal="crowd", method=None)

    def replay(
        self, method: str | None = None, scoring: Literal["plain", "official"] = "plain"
    ) -> Survey:
        return replace(self._survey("replay"), method=method or variable("METHOD"), scoring=scoring)

    def explanation(self, graph: StagedFile | None = None, lookup: str | None = None) -> Survey:
        return replace(self._survey("explanation"), graph=graph, lookup=lookup)

    def study(self, graph: StagedFile | None = None) -> Survey:
        """Its result is a `smartcrowd.study.findings.Study`, whose files include report.html."""
        return replace(self._survey("study"), graph=graph)

    def everything(self) -> dict[str, Job]:
        """The goals that keep a home up to date."""
        surveys = [self.advice(), self.backtest(), self.crowd(), self.explanation()]
        # Outside FPL a replay means little, and may have hundreds of rounds.
        if self.catalog.of("market"):
            surveys.append(self.replay())
        return {survey.goal: survey for survey in surveys}

    def _survey(self, goal: Goal) -> Survey:
        return Survey(goal, self.catalog, self.season, self.settings)
