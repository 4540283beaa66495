"""Fetches the game itself: players, deadlines, fixtures, the market and points."""

from collections.abc import Container, Iterator
from datetime import datetime, timedelta
from functools import partial

from smartcrowd.fpl.live.game import (
    Game,
    game_rows,
    listed_points,
    points_rows,
    read_game,
    unexplained_points,
)
from smartcrowd.fpl.live.timetable import looks_around, looks_at_game
from smartcrowd.store.answers import Answer, Question, find_answer, read_answers
from smartcrowd_services.http_client import PassingError
from smartcrowd_services.ingestion.live.services import Request, Sources
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.following import GAME

_MARKET = Question("market")
#: Snapshots are bulky, so between deadlines one a day is kept, however often FPL is looked at.
_SNAPSHOT_EVERY = timedelta(days=1)
#: How long FPL's caches may go on serving a finished gameweek's old points.
_POINTS_CACHED = timedelta(days=1)


def current_game(sources: Sources, since: datetime | None = None) -> Game:
    """Asks FPL again if the timetable says so, or if the last answer is from before ``since``."""
    now, known = clock.now(), find_answer(sources.store, GAME)
    if known and known.asked >= max(looks_at_game(now, known.detail)[0], since or known.asked):
        game: Game = known.detail
        return game
    bootstrap, fixtures = sources.fpl.get("bootstrap-static/"), sources.fpl.get("fixtures/")
    with sources.fpl.reading():
        game = read_game(bootstrap, fixtures)
        rows = game_rows(game, bootstrap, fixtures, clock.now())
    if known and game.season < known.detail.season:
        raise PassingError(f"FPL described {game.season}, a season that is over.")
    market = {"market": rows.pop("market")}
    last = find_answer(sources.store, _MARKET)
    due, _ = looks_around(now, filter(None, [game.next_deadline]), _SNAPSHOT_EVERY)
    if not last or last.detail != game.next_deadline or last.asked < max(due, since or due):
        sources.keep(_MARKET, game.next_deadline, market)
    sources.keep(GAME, game, rows)
    return game


def points_requests(
    sources: Sources, game: Game, among: Container[int] | None = None
) -> Iterator[Request]:
    """From the latest gameweek. One that was cancelled gets no points, and so is never scored."""
    answers = read_answers(sources.store, season=game.season, subject="")
    weeks = [week for week in reversed(game.final) if game.final[week]]
    held = {week: answers.get(_question(game, week)) for week in weeks}
    wanted = [week for week, answer in held.items() if not _fits(answer, game.final[week])]
    if not wanted and set(game.closed[:-1]) <= game.final.keys():
        wanted = _suspects(sources, game, {week: one for week, one in held.items() if one})[:1]
    for week in (week for week in wanted if among is None or week in among):
        fetch = partial(_fetch_points, sources, game, week, held[week])
        yield Request(sources.fpl, _question(game, week), fetch)


def _fits(answer: Answer | None, matches: list[int]) -> bool:
    return answer is not None and answer.detail["matches"] == matches


def _suspects(sources: Sources, game: Game, held: dict[int, Answer]) -> list[int]:
    """The gameweeks that may have been corrected, since the players' totals no longer add up.

    Each is read again at once, and a last time when FPL's caches have let go of it.
    """
    gaps = unexplained_points(game, [answer.detail["points"] for answer in held.values()])
    question = Question("unexplained points", game.season)
    noticed = find_answer(sources.store, question)
    if noticed is None or noticed.detail != gaps:
        sources.keep(question, gaps)
        return list(held) if gaps else []
    uncached = noticed.asked + _POINTS_CACHED
    since = uncached if uncached <= clock.now() else noticed.asked
    return [week for week, answer in held.items() if gaps and answer.asked < since]


def _fetch_points(sources: Sources, game: Game, week: int, before: Answer | None) -> None:
    live = sources.fpl.get(f"event/{week}/live/")
    detail = {"matches": game.final[week], "points": listed_points(game, live)}
    rows = {"points": points_rows(game, week, live)}
    unchanged = before is not None and before.detail == detail
    sources.keep(_question(game, week), detail, None if unchanged else rows)


def _question(game: Game, week: int) -> Question:
    return Question(f"points {week}", game.season)
