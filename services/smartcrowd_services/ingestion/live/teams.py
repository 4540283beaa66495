"""Fetches followed teams' past seasons and picks."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TypedDict

from smartcrowd.fpl.live.game import Game, Row
from smartcrowd.fpl.live.teams import first_gameweek, history_rows, is_proven, pick_row, team_id
from smartcrowd.fpl.live.timetable import looks_at_game
from smartcrowd.store.answers import Question, read_answers
from smartcrowd.store.follows import FollowedTeam
from smartcrowd_services.ingestion.live.services import Request, Sources
from smartcrowd_services.runtime import clock

#: The answer for picks that FPL should have shown, and may yet.
_LATE = "late"


class Record(TypedDict):
    first_gameweek: int
    proven: bool


def team_requests(sources: Sources, game: Game, teams: Iterable[FollowedTeam]) -> Iterator[Request]:
    """Past seasons, and then picks from the latest gameweek, which advice needs most."""
    answers = read_answers(sources.store, season=game.season)
    last_look, _ = looks_at_game(clock.now(), game)
    starts = {}
    for team in teams:
        if (history := answers.get(question := history_question(game, team))) is None:
            yield Request(sources.fpl, question, partial(fetch_history, sources, game, team))
        elif history.detail:
            starts[team] = history.detail["first_gameweek"]
    for week in reversed(game.closed):
        for team in (team for team, start in starts.items() if start <= week):
            answer = answers.get(question := _picks_question(game, team, week))
            if answer is None or (answer.detail == _LATE and answer.asked < last_look):
                fetch = partial(_fetch_picks, sources, game, team, week)
                yield Request(sources.fpl, question, fetch)


def history_question(game: Game, team: FollowedTeam) -> Question:
    """Its answer is a `Record`, or None once the team has been deleted."""
    return Question("history", game.season, team_id(game.season, team.entry))


def fetch_history(
    sources: Sources, game: Game, team: FollowedTeam, *, if_proven: bool = False
) -> Record | None:
    question = history_question(game, team)
    if (body := sources.fpl.find(f"entry/{team.entry}/history/")) is None:
        _note_deletion(sources, game, team)
        return None
    record = Record(first_gameweek=first_gameweek(game, body), proven=is_proven(game.season, body))
    if record["proven"] or not if_proven:
        who: Row = {"participant": question.subject}
        person = who | {"season": game.season, "name": team.manager, "entry": team.entry}
        rows = {"participants": [person], "history": [who | row for row in history_rows(body)]}
        sources.keep(question, record, rows)
    return record


def _fetch_picks(sources: Sources, game: Game, team: FollowedTeam, week: int) -> None:
    question = _picks_question(game, team, week)
    if (body := sources.fpl.find(f"entry/{team.entry}/event/{week}/picks/")) is not None:
        row = pick_row(game, week, body) | {"participant": question.subject}
        sources.keep(question, rows={"picks": [row]})
    elif (entry := sources.fpl.find(f"entry/{team.entry}/")) is None:
        _note_deletion(sources, game, team)
    else:
        abstained = week in game.final or week < entry["started_event"]
        sources.keep(question, None if abstained else _LATE)


def _note_deletion(sources: Sources, game: Game, team: FollowedTeam) -> None:
    note = f"Team {team.entry} has been deleted. What was fetched of it is kept."
    if note not in sources.notes:
        sources.notes.append(note)
    sources.keep(history_question(game, team))


def _picks_question(game: Game, team: FollowedTeam, week: int) -> Question:
    return Question(f"picks {week}", game.season, team_id(game.season, team.entry))
