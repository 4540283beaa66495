"""Where the live sources stand, as commands, the scheduler and the ingestion worker all see it."""

from smartcrowd.errors import InputError
from smartcrowd.events.jobs.ingestion import Fetch
from smartcrowd.fpl.live.game import Game
from smartcrowd.fpl.live.teams import team_id
from smartcrowd.store.answers import Question, find_answer
from smartcrowd.store.fetching import read_fetching
from smartcrowd.store.follows import Follow, list_follows
from smartcrowd.store.forgotten import read_forgotten
from smartcrowd.store.store import Store

GAME = Question("game")


def fetch_job(store: Store) -> Fetch:
    return Fetch(read_fetching(store).turn)


def last_game(store: Store) -> Game | None:
    """The game as FPL last described it."""
    answer = find_answer(store, GAME)
    return answer.detail if answer else None


def lapsed_follows(store: Store) -> list[Follow]:
    """Those of a season that is over. Their ids now belong to other leagues and other people."""
    game = last_game(store)
    return [old for old in list_follows(store) if game and old.season not in ("", game.season)]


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
