"""FPL's replies about teams and leagues."""

import re
from typing import TYPE_CHECKING, Any

from smartcrowd.errors import InputError

if TYPE_CHECKING:
    from smartcrowd.fpl.live.game import Body, Game, Row

FREE_HIT = "freehit"
_SQUAD_SIZE = 15
#: A proven manager finished in about the top 1% in two of the last five seasons.
_PROVEN_RANK = 100_000
_PROVEN_TIMES = 2
_PROVEN_WITHIN = 5


def team_id(season: str, entry: str) -> str:
    """A team as a participant. FPL hands its numbers out again each summer, to other people."""
    return f"fpl-{season}-{entry}"


def read_number(typed: str, of: str) -> str:
    """The id of a team or a league, from the number or from the address of its page."""
    page = {"team": "entry", "league": "leagues"}[of]
    found = re.fullmatch(rf"(?:\S*/{page}/)?0*([1-9][0-9]{{0,9}})(?:/\S*)?", typed.strip()[:200])
    if not found:
        raise InputError(
            f"{typed[:60]!r} is not a {of} id. It is the number after /{page}/ in the address of "
            f"the {of}'s page."
        )
    return found[1]


def pick_row(game: Game, gameweek: int, body: Body) -> Row:
    """The choice as it stood at the deadline: multipliers and places change with the outcome."""
    picks = body["picks"]

    def holder(armband: str) -> str | None:
        return next((game.codes[pick["element"]] for pick in picks if pick[armband]), None)

    if holder("is_captain") is None:
        raise ValueError("there is no captain")
    squad = (game.codes[pick["element"]] for pick in picks if pick["position"] <= _SQUAD_SIZE)
    return {
        "season": game.season,
        "round": gameweek,
        "option": holder("is_captain"),
        "vice": holder("is_vice_captain"),
        "chip": body["active_chip"],
        "squad": sorted(squad, key=int),
    }


def history_rows(history: Body) -> list[Row]:
    return [
        {"season": past["season_name"], "points": past["total_points"], "rank": past["rank"]}
        for past in history["past"]
    ]


def first_gameweek(game: Game, history: Body) -> int:
    """The first gameweek that a team can have picks for."""
    return int(min((week["event"] for week in history["current"]), default=max(game.closed or [1])))


def is_proven(season: str, history: Body) -> bool:
    recent = (
        past["rank"]
        for past in history["past"]
        if int(season[:4]) - int(past["season_name"][:4]) <= _PROVEN_WITHIN
    )
    return sum(0 < (rank or 0) <= _PROVEN_RANK for rank in recent) >= _PROVEN_TIMES


def manager_name(team: dict[str, Any]) -> str | None:
    """From a row of the standings, a new entry or a team's own page."""
    parts = (team.get(field) for field in ("player_name", "player_first_name", "player_last_name"))
    # PostgreSQL cannot hold a null character.
    return " ".join(filter(None, parts)).replace("\0", "") or None
