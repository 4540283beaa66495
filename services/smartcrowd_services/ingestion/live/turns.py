"""A turn of fetching: a bounded stretch of work, so that other steps get the worker too."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice

from smartcrowd.events.jobs.ingestion import Fetch, FetchGame
from smartcrowd.events.live_outputs import Fetched
from smartcrowd.fpl.live.game import Game
from smartcrowd.fpl.live.timetable import FRESH, looks_around, looks_at_game, next_attempt
from smartcrowd.store.answers import Question
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.fetching import end_turn, read_fetching, update_fetching
from smartcrowd.store.follows import FollowedTeam, list_follows, teams_of
from smartcrowd.store.frames import read_table
from smartcrowd.store.store import Store
from smartcrowd_services.http_client import ServiceError
from smartcrowd_services.ingestion.live.feeds import feed_requests
from smartcrowd_services.ingestion.live.game import current_game, points_requests
from smartcrowd_services.ingestion.live.leagues import roster_requests
from smartcrowd_services.ingestion.live.services import (
    Request,
    Sources,
    UnavailableError,
    open_sources,
)
from smartcrowd_services.ingestion.live.storing import store_answers
from smartcrowd_services.ingestion.live.teams import team_requests
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.following import GAME, last_game

TURN_SECONDS = 30
#: One team's failure holds up no other, but so many in a row are the service's.
_FAILURES_IN_A_ROW = 3
#: Advice looks at each player's minutes in about this many gameweeks.
_RECENT_WEEKS = 5


def fetch(job: Fetch, store: Store) -> Fetched:
    with open_sources(store) as sources:
        turn = _Turn(sources)
        if any(follow.kind != "bluesky" for follow in turn.follows) or not turn.follows:
            turn.look_at_game()
        left = turn.work(turn.everything)
        if left:
            # Said first, or the scheduler could take these rows for a whole week's.
            update_fetching(store, behind=True)
        fetched = turn.report(left)
    now = clock.now()
    failing_since = (turn.state.failing_since or now) if turn.problem else None
    due = now if left else turn.next_look
    if failing_since and not turn.is_over:
        due = min(next_attempt(now, failing_since), turn.next_look)
    behind = bool(left or turn.problem)
    end_turn(
        store, job.turn, due=due, behind=behind, problem=turn.problem, failing_since=failing_since
    )
    return fetched


def fetch_game(job: FetchGame, store: Store) -> Fetched:
    with open_sources(store) as sources:
        turn = _Turn(sources)
        turn.look_at_game()
        return turn.report(turn.work(turn.recent_points))


class _Turn:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._store = sources.store
        # What a turn that died left waiting must be stored before it can be overwritten.
        self._stored = [store_answers(self._store)]
        self._began = clock.now()
        self._end = time.monotonic() + TURN_SECONDS
        self._failed: set[Question] = set()
        self._failures: Counter[str] = Counter()
        self._game: Game | None = None
        self.state = read_fetching(self._store)
        self.follows = list_follows(self._store)
        self.problem: str | None = None

    @property
    def is_over(self) -> bool:
        return time.monotonic() > self._end

    @property
    def next_look(self) -> datetime:
        game = self._game
        return (looks_at_game(self._began, game) if game else self._looks_at_feeds())[1]

    def look_at_game(self) -> None:
        """Without its answer FPL is asked nothing else, as ids may have gone to other people."""

        def look() -> None:
            since, known = self.state.wanted, last_game(self._store)
            # In summer that can happen at any moment.
            if known and known.next_deadline is None and any(self._about_teams(known)):
                since = self._began - FRESH
            self._game = current_game(self._sources, since)

        self._make(Request(self._sources.fpl, GAME, look))

    def everything(self) -> Iterator[Request]:
        self.follows = list_follows(self._store)
        handles = [follow.name for follow in self.follows if follow.kind == "bluesky"]
        if handles:
            last_look = self._looks_at_feeds()[0]
            since = max(last_look, self.state.wanted or last_look)
            yield from feed_requests(self._sources, handles, since)
        if self._game:
            yield from points_requests(self._sources, self._game)
            yield from self._about_teams(self._game)

    def recent_points(self) -> Iterator[Request]:
        if self._game:
            recent = set(islice(reversed(self._game.final), _RECENT_WEEKS))
            yield from points_requests(self._sources, self._game, among=recent)

    def work(self, open_requests: Callable[[], Iterator[Request]]) -> int:
        """Makes requests while there are any, and time. Gives the number that stay open."""
        while True:
            requests = list(open_requests())
            if self.is_over or not any(map(self._is_worth_making, requests)):
                return len(requests)
            for request in requests:
                if not self.is_over and self._is_worth_making(request):
                    self._make(request)

    def report(self, left: int) -> Fetched:
        stored = [*self._stored, store_answers(self._store)]
        added = sum((Counter(one.added) for one in stored), Counter[str]())
        corrected = sum((Counter(one.corrected) for one in stored), Counter[str]())
        notes = [*self._sources.notes, *(note for one in stored for note in one.notes)]
        return Fetched(dict(added), dict(corrected), left, self.problem, notes)

    def _about_teams(self, game: Game) -> Iterator[Request]:
        teams: dict[str, FollowedTeam] = {}
        for follow in (follow for follow in self.follows if follow.season == game.season):
            yield from roster_requests(self._sources, game, follow, self.state.wanted)
            teams |= {team.entry: team for team in teams_of(self._store, follow) if team.seated}
        yield from team_requests(self._sources, game, teams.values())

    def _looks_at_feeds(self) -> tuple[datetime, datetime]:
        deadlines = read_table(self._store, read_catalog(self._store), "rounds")["deadline"]
        return looks_around(self._began, deadlines)

    def _is_worth_making(self, request: Request) -> bool:
        is_up = self._failures[request.service.name] < _FAILURES_IN_A_ROW
        return is_up and request.question not in self._failed

    def _make(self, request: Request) -> None:
        service = request.service
        try:
            with service.reading():
                request.make()
            self._failures[service.name] = 0
        except ServiceError as error:
            self.problem = str(error)
            self._failed.add(request.question)
            closed = isinstance(error, UnavailableError)
            self._failures[service.name] += _FAILURES_IN_A_ROW if closed else 1
