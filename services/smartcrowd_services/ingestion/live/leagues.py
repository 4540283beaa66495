"""Finds the teams that a league or the panel brings."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import count

from smartcrowd.fpl.live.game import Body, Game
from smartcrowd.fpl.live.teams import manager_name, team_id
from smartcrowd.store.answers import Question, find_answer, read_answers
from smartcrowd.store.follows import (
    MOST_TEAMS,
    Follow,
    FollowedTeam,
    add_teams,
    seat_team,
    teams_of,
)
from smartcrowd.store.forgotten import read_forgotten
from smartcrowd_services.ingestion.live.services import Request, Sources
from smartcrowd_services.ingestion.live.teams import fetch_history, history_question

PAGE_SIZE = 50
_OVERALL_LEAGUE = "314"
#: Members appear in the second until their first gameweek has been scored.
_SECTIONS = ("standings", "new_entries")
_CANDIDATES_PER_SEAT = 20


def roster_requests(
    sources: Sources, game: Game, follow: Follow, since: datetime | None
) -> Iterator[Request]:
    """A top N and a panel stay as they were chosen. A whole league is read again each gameweek."""
    teams = teams_of(sources.store, follow)
    seats = follow.top or MOST_TEAMS
    vacant = seats - sum(team.seated for team in teams)
    if follow.kind == "team" or vacant <= 0:
        return
    if candidates := _unvetted(sources, follow, teams):
        for team in candidates[:vacant]:
            vet = partial(_vet, sources, game, follow, team)
            yield Request(sources.fpl, _vetting(follow, team), vet)
    elif len(teams) < seats * _CANDIDATES_PER_SEAT and (
        page := _next_page(sources, game, follow, since)
    ):
        fetch = partial(_fetch_page, sources, game, follow, page)
        yield Request(sources.fpl, _question(follow, page), fetch)


def get_page(sources: Sources, follow: Follow, page: int) -> Body:
    """None if there is no such league."""
    path = f"leagues-classic/{follow.name or _OVERALL_LEAGUE}/standings/"
    return sources.fpl.find(path, {f"page_{section}": page for section in _SECTIONS})


def has_more(body: Body) -> bool:
    return any(body[section]["has_next"] for section in _SECTIONS)


def keep_page(sources: Sources, game: Game, follow: Follow, page: int, body: Body) -> None:
    forgotten = read_forgotten(sources.store)
    held = {team.entry for team in teams_of(sources.store, follow)}
    rows = [row for section in _SECTIONS for row in body[section]["results"]]
    if follow.top and body["standings"]["has_next"]:
        rows = body["standings"]["results"]
    names = {str(int(row["entry"])): manager_name(row) for row in rows}
    new = [e for e in names if e not in held and team_id(game.season, e) not in forgotten]
    is_league = follow.kind == "league"
    if is_league:
        del new[(follow.top or MOST_TEAMS) - len(held) :]
    teams = (FollowedTeam(e, n, names[e], is_league) for n, e in enumerate(new, len(held)))
    add_teams(sources.store, follow, teams)
    sources.keep(_question(follow, page), {"closed": game.closed, "more": has_more(body)})


def _next_page(sources: Sources, game: Game, follow: Follow, since: datetime | None) -> int | None:
    answers = read_answers(sources.store, season=follow.season, subject=str(follow))
    for page in count(1):
        read = answers.get(_question(follow, page))
        if not read or read.detail["closed"] != game.closed or read.asked < (since or read.asked):
            return page
        if not read.detail["more"]:
            break
    return None


def _fetch_page(sources: Sources, game: Game, follow: Follow, page: int) -> None:
    if (body := get_page(sources, follow, page)) is not None:
        keep_page(sources, game, follow, page, body)
    else:
        sources.notes.append(f"FPL no longer has {follow}. Its teams are still followed.")
        sources.keep(_question(follow, page), {"closed": game.closed, "more": False})


def _unvetted(sources: Sources, follow: Follow, teams: list[FollowedTeam]) -> list[FollowedTeam]:
    rejected = read_answers(sources.store, season=follow.season, item="rejected")
    return [team for team in teams if not team.seated and _vetting(follow, team) not in rejected]


def _vet(sources: Sources, game: Game, follow: Follow, team: FollowedTeam) -> None:
    known = find_answer(sources.store, history_question(game, team))
    record = known.detail if known else fetch_history(sources, game, team, if_proven=True)
    if record and record["proven"]:
        seat_team(sources.store, follow, team.entry)
    else:
        sources.keep(_vetting(follow, team))


def _vetting(follow: Follow, team: FollowedTeam) -> Question:
    return Question("rejected", follow.season, team_id(follow.season, team.entry))


def _question(follow: Follow, page: int) -> Question:
    return Question(f"page {page}", follow.season, str(follow))
