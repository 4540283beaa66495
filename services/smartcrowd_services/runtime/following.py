"""Where the live sources stand, as commands, the scheduler and the ingestion worker all see it."""

from collections.abc import Iterator
from datetime import timedelta

from smartcrowd.errors import InputError
from smartcrowd.events.jobs.ingestion import Fetch
from smartcrowd.fpl.live.game import Game
from smartcrowd.fpl.live.teams import team_id
from smartcrowd.store.answers import Question, find_answer, read_answers
from smartcrowd.store.fetching import read_fetching
from smartcrowd.store.follows import Follow, list_follows, teams_of
from smartcrowd.store.forgotten import read_forgotten
from smartcrowd.store.store import Store
from smartcrowd_services.runtime import clock

GAME = Question("game")
FEED = "feed"
#: A failure that lasts longer than this is more than FPL's weekly maintenance.
OUTAGE = timedelta(hours=2)


def fetch_job(store: Store) -> Fetch:
    return Fetch(read_fetching(store).turn)


def is_catching_up(store: Store) -> bool:
    """Whether more rows are about to come, so that a week would be scored on half of its picks."""
    state = read_fetching(store)
    given_up = state.failing_since is not None and clock.now() - state.failing_since > OUTAGE
    return state.behind and not given_up and bool(list_follows(store))


def last_game(store: Store) -> Game | None:
    """The game as FPL last described it."""
    answer = find_answer(store, GAME)
    return answer.detail if answer else None


def followed_names(store: Store) -> Iterator[str]:
    """The id of each followed team and author."""
    for follow in list_follows(store):
        if follow.kind == "bluesky":
            yield follow.name
        yield from (team_id(follow.season, team.entry) for team in teams_of(store, follow))


def profile_names(store: Store) -> dict[str, str]:
    """By handle, the name on each followed author's profile."""
    feeds = read_answers(store, item=FEED).items()
    return {asked.subject: feed.detail.name for asked, feed in feeds if feed.detail.name}


def lapsed_follows(store: Store) -> list[Follow]:
    """Those of a season that is over. Their ids now belong to other leagues and other people."""
    game = last_game(store)
    return [old for old in list_follows(store) if game and "" < old.season < game.season]


def rollover_notice(store: Store) -> str | None:
    if not (lapsed := lapsed_follows(store)):
        return None
    commands = sorted({"panel" if old.kind == "panel" else f"{old.kind} NEW_ID" for old in lapsed})
    return (
        f"A new season has begun, and FPL has given every league and team a new id. "
        f"{lapsed[0].season} is kept as it was. To go on, run "
        + " and ".join(f"`smartcrowd follow {command}`" for command in commands)
        + "."
    )


def refuse_forgotten_team(store: Store, season: str, entry: str) -> None:
    if team_id(season, entry) in read_forgotten(store):
        raise InputError("That team's manager was forgotten here, so it is not fetched.")
