"""Begins to follow leagues, teams and authors."""

from collections.abc import Callable
from dataclasses import replace

from smartcrowd.errors import InputError
from smartcrowd.events.jobs.ingestion import StartFollowing
from smartcrowd.fpl.live.teams import manager_name
from smartcrowd.fpl.live.timetable import FRESH
from smartcrowd.store.answers import drop_answers
from smartcrowd.store.fetching import update_fetching
from smartcrowd.store.follows import MOST_TEAMS, Follow, FollowedTeam, add_follow
from smartcrowd.store.forgotten import read_forgotten
from smartcrowd.store.store import Store
from smartcrowd_services.ingestion.live.feeds import get_feed
from smartcrowd_services.ingestion.live.game import current_game
from smartcrowd_services.ingestion.live.leagues import PAGE_SIZE, get_page, has_more, keep_page
from smartcrowd_services.ingestion.live.services import Sources, open_sources
from smartcrowd_services.ingestion.live.squads import get_entry
from smartcrowd_services.runtime import clock

#: Records a follow that has passed its check, and describes it.
_Begin = Callable[[], str]


def start_following(job: StartFollowing, store: Store) -> list[str]:
    """Describes each. If one does not exist, none is followed."""
    checks = {"league": _league, "panel": _league, "team": _team, "bluesky": _author}
    with open_sources(store) as sources, sources.fpl.reading():
        checked = [checks[follow.kind](sources, follow) for follow in job.follows]
        described = [begin() for begin in checked]
    update_fetching(store, due=None)
    return described


def _league(sources: Sources, follow: Follow) -> _Begin:
    game = current_game(sources, clock.now() - FRESH)
    follow = replace(follow, season=game.season)
    if (first := get_page(sources, follow, 1)) is None:
        raise InputError(
            f"FPL has no classic {follow} in {game.season}. Leagues get new ids each season."
        )
    if follow.top is None and has_more(first):
        last = get_page(sources, follow, MOST_TEAMS // PAGE_SIZE)
        if last and has_more(last):
            raise InputError(f"That league has over {MOST_TEAMS:,} teams. Take some with --top.")
    title = f"league {follow.name} ({first['league']['name']})"

    def begin() -> str:
        add_follow(sources.store, follow)
        drop_answers(sources.store, str(follow))
        keep_page(sources, game, follow, 1, first)
        if follow.kind == "panel":
            return f"a panel of {follow.top} proven managers"
        return f"the top {follow.top} of {title}" if follow.top else title

    return begin


def _team(sources: Sources, follow: Follow) -> _Begin:
    game = current_game(sources, clock.now() - FRESH)
    entry = get_entry(sources, game, follow.name)
    team = FollowedTeam(follow.name, 0, manager_name(entry))

    def begin() -> str:
        add_follow(sources.store, replace(follow, season=game.season), [team])
        return f"{follow} ({team.manager})"

    return begin


def _author(sources: Sources, follow: Follow) -> _Begin:
    if follow.name in read_forgotten(sources.store):
        raise InputError("That author was forgotten here, so their posts are not fetched.")
    if get_feed(sources, follow.name, limit=1) is None:
        raise InputError(f"Bluesky has no public author called {follow.name}.")

    def begin() -> str:
        add_follow(sources.store, follow)
        return f"{follow.name} on Bluesky"

    return begin
