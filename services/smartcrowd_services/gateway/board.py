"""What the gateway has to show at one moment. Requests share it until the store moves on."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.events.tables import OUTCOMES, RUNS, State
from smartcrowd.store.catalog import REVISIONS
from smartcrowd.store.site import SITE
from smartcrowd.store.store import Store
from smartcrowd_services.gateway.options import SiteOptions
from smartcrowd_services.gateway.results import Fits, Goal, Result, Results
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.config import variable
from smartcrowd_services.runtime.questions import Questions

#: One cheap query that differs after any import, choice of the host's, new run or finished goal.
_STATE = sa.select(
    sa.select(sa.func.max(REVISIONS.c.number)).scalar_subquery(),
    sa.select(SITE.c.value).filter_by(name="options").scalar_subquery(),
    sa.select(sa.func.count()).where(RUNS.c.state == State.RUNNING).scalar_subquery(),
    sa.select(sa.func.count()).select_from(OUTCOMES).scalar_subquery(),
    sa.select(sa.func.max(OUTCOMES.c.finished)).scalar_subquery(),
)


class Board:
    def __init__(
        self, results: Results, questions: Questions, options: SiteOptions, *, busy: bool
    ) -> None:
        self.questions = questions
        self.options = options
        #: Whether any run is under way.
        self.busy = busy
        self._made = clock.now()
        self.round = questions.calendar.open_round(self._made)
        self.deadline = questions.calendar.deadline(self.round) if self.round else None
        self._results = results
        self._known: dict[Hashable, Any] = {}

    @property
    def takes_ballots(self) -> bool:
        return self.deadline is not None and clock.now() < self.deadline

    @property
    def publishing(self) -> datetime | None:
        """From when the open round's ballots are for everyone to see."""
        return self.deadline and self.deadline - timedelta(hours=self.options.publish_hours)

    def is_in_date(self) -> bool:
        """Whether no deadline has passed since it was made."""
        now = clock.now()
        return self._made <= now and not (self.deadline and self._made < self.deadline <= now)

    def latest[T](self, goal: Goal[T], *, blind: bool = False) -> Result[T] | None:
        """The home's own result, not an experiment's. A ``blind`` one saw no ballot of this week.

        Until the open round has a result, that of the round before it stands.
        """

        def unswayed(run: str, survey: Survey) -> bool:
            return self._is_current(run, survey) and not self._results.saw_ballots(survey)

        def find() -> Result[T] | None:
            wanted = [unswayed] if blind else self._fullest_first(self._is_current)
            wanted += self._fullest_first(self._was_live)
            return next(filter(None, (self._results.newest(goal, fits) for fits in wanted)), None)

        return self.once((goal, blind), find)

    def of_run[T](self, goal: Goal[T], run: str) -> Result[T] | None:
        return self._results.newest(goal, lambda other, _: other == run)

    def why_not(self, goal: Goal[Any]) -> str:
        """Why there is no `latest` result."""
        if not self.questions.catalog.parts:
            return "Nothing is stored yet."
        if self.busy:
            return "It is being worked out now."
        obstacle = self.once(goal, lambda: self._results.obstacle(goal, self._is_current))
        return obstacle or "No run has produced it yet."

    def once[T](self, key: Hashable, find: Callable[[], T]) -> T:
        """Keeps an answer for as long as this board stands."""
        if key not in self._known:
            self._known[key] = find()
        found: T = self._known[key]
        return found

    def _fullest_first(self, fits: Fits) -> list[Fits]:
        """A run that was kept from the ballots may be the newest, but is only second best."""
        if not self.questions.catalog.of("ballots"):
            return [fits]
        return [lambda run, survey: bool(survey.catalog.of("ballots")) and fits(run, survey), fits]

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
            state = tuple(connection.execute(_STATE).one())
        with self._lock:
            before, board = self._last or ((None,), None)
            if board and before == state and board.is_in_date():
                return board
            revision, options, running, *_ = state
            board = Board(
                self._results,
                board.questions if board and before[0] == revision else Questions(self._store),
                SiteOptions.model_validate_json(options or "{}"),
                busy=running > 0,
            )
            self._last = state, board
            return board
