"""What the gateway has to show at one moment. Requests share it until the store moves on."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, TypeVar

import sqlalchemy as sa

from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.events.tables import OUTCOMES, RUNS, State
from smartcrowd.store.catalog import REVISIONS
from smartcrowd.store.site import SITE
from smartcrowd.store.store import Store
from smartcrowd_services.gateway.options import SiteOptions
from smartcrowd_services.gateway.results import Goal, Result, Results
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.config import variable
from smartcrowd_services.runtime.questions import Questions

T = TypeVar("T")

#: One cheap query that differs after any import, choice of the host's, new run or finished goal.
_STATE = sa.select(
    sa.select(sa.func.max(REVISIONS.c.number)).scalar_subquery(),
    sa.select(SITE.c.value).filter_by(name="options").scalar_subquery(),
    sa.select(sa.func.count()).select_from(OUTCOMES).scalar_subquery(),
    sa.select(sa.func.count()).where(RUNS.c.state == State.RUNNING).scalar_subquery(),
)


class Board:
    def __init__(
        self, results: Results, questions: Questions, options: SiteOptions, *, busy: bool
    ) -> None:
        self.questions = questions
        self.options = options
        #: Whether any run is under way.
        self.busy = busy
        self.round = questions.calendar.open_round(clock.now())
        self.deadline = questions.calendar.deadline(self.round) if self.round else None
        self._results = results
        self._known: dict[Hashable, Any] = {}

    @property
    def publishing(self) -> datetime | None:
        """From when the open round's ballots are for everyone to see."""
        return self.deadline and self.deadline - timedelta(hours=self.options.publish_hours)

    def latest(self, goal: Goal[T], *, blind: bool = False) -> Result[T] | None:
        """The home's own result, not an experiment's. A ``blind`` one saw no ballot of this week.

        Until the open round has a result, that of the round before it stands.
        """

        def this_week(run: str, survey: Survey) -> bool:
            return self._is_current(run, survey) and not (
                blind and self._results.saw_ballots(survey)
            )

        def find() -> Result[T] | None:
            newest = self._results.newest
            return newest(goal, this_week) or newest(goal, self._was_live)

        return self.once((goal, blind), find)

    def of_run(self, goal: Goal[T], run: str) -> Result[T] | None:
        return self._results.newest(goal, lambda other, _: other == run)

    def why_not(self, goal: Goal[T]) -> str:
        """Why there is no `latest` result."""
        if not self.questions.catalog.parts:
            return "Nothing is stored yet."
        if self.busy:
            return "It is being worked out now."
        obstacle = self.once(goal, lambda: self._results.obstacle(goal, self._is_current))
        return obstacle or "No run has produced it yet."

    def once(self, key: Hashable, find: Callable[[], T]) -> T:
        """Keeps an answer for as long as this board stands."""
        if key not in self._known:
            self._known[key] = find()
        found: T = self._known[key]
        return found

    def _is_current(self, _run: str, survey: Survey) -> bool:
        return self._is_standard(survey) and survey.round in (None, self.round)

    def _was_live(self, _run: str, survey: Survey) -> bool:
        if not (survey.as_of and survey.round and self._is_standard(survey)):
            return False
        deadline = self.questions.calendar.deadline(survey.round)
        return deadline is not None and deadline <= clock.now()

    def _is_standard(self, survey: Survey) -> bool:
        plain = Survey(survey.goal, survey.catalog, self.questions.season, self.questions.settings)
        method = variable("METHOD") if survey.goal in ("advice", "replay") else None
        return replace(survey, round=None, as_of=None) == replace(plain, method=method)


class Boards:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._results = Results(store)
        self._lock = threading.Lock()
        self._last: tuple[tuple[object, ...], Board] | None = None

    def current(self) -> Board:
        with self._store.engine.connect() as connection:
            revision, options, goals, running = connection.execute(_STATE).one()
        # A board also lasts a second at most, since deadlines pass.
        state = (revision, options, goals, running, int(clock.now().timestamp()))
        with self._lock:
            if self._last and self._last[0] == state:
                return self._last[1]
            same_data = self._last and self._last[0][0] == revision
            questions = self._last[1].questions if self._last and same_data else None
            board = Board(
                self._results,
                questions or Questions(self._store),
                SiteOptions.model_validate_json(options or "{}"),
                busy=running > 0,
            )
            self._last = state, board
            return board
