"""FPL's description of the game (``bootstrap-static`` and ``fixtures``) as rows of our tables."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

Body = Any
Row = dict[str, Any]

_POSITIONS = {1: "GK", 2: "DEF", 3: "MID", 4: "FWD"}
MARKET_FIELDS = {
    "selected_percent": "selected_by_percent",
    "transfers_in": "transfers_in_event",
    "transfers_out": "transfers_out_event",
    "form": "form",
    "points_per_game": "points_per_game",
    "ep_next": "ep_next",
    "status": "status",
    "chance_of_playing": "chance_of_playing_next_round",
    "season_minutes": "minutes",
    "season_points": "total_points",
    "goals": "goals_scored",
    "assists": "assists",
    "xg": "expected_goals",
    "xa": "expected_assists",
    "ict_index": "ict_index",
    "penalties_order": "penalties_order",
}
#: Even if the first weeks are called off, a season's first match is this near its first deadline.
_START = timedelta(days=120)


@dataclass(frozen=True)
class Game:
    """As much of the game as is needed to read its other replies. Gameweeks are in order."""

    season: str
    #: Each player's stable code, by this season's id.
    codes: dict[int, str]
    #: The gameweeks whose picks can be seen, and the first deadline that FPL has not passed yet.
    closed: tuple[int, ...]
    next_deadline: datetime | None
    #: The gameweeks whose points are confirmed, each with its matches that were played.
    final: dict[int, list[int]]
    #: Each player's points in the final gameweeks together, by code. It betrays a correction.
    totals: dict[str, int]

    def is_overdue(self, now: datetime) -> bool:
        """Whether a deadline has passed that FPL had not passed when it described the game."""
        return self.next_deadline is not None and self.next_deadline <= now


def read_game(bootstrap: Body, fixtures: Body) -> Game:
    events = sorted(bootstrap["events"], key=_deadline)
    start = _deadline(events[0])
    kickoffs = [datetime.fromisoformat(f["kickoff_time"]) for f in fixtures if f["kickoff_time"]]
    # The two replies are cached apart, so in summer they can be of different seasons.
    if kickoffs and abs(min(kickoffs) - start) > _START:
        raise ValueError("the fixtures are of another season")
    begun = [n for n, event in enumerate(events, 1) if event["is_current"] or event["finished"]]
    closed, ahead = events[: max(begun, default=0)], events[max(begun, default=0) :]
    final = {
        event["id"]: [f["id"] for f in fixtures if f["event"] == event["id"] and _was_played(f)]
        for event in closed
        if event["finished"] and event["data_checked"]
    }
    in_play = bool(closed) and closed[-1]["id"] not in final
    elements = bootstrap["elements"]
    return Game(
        season=f"{start.year}-{(start.year + 1) % 100:02}",
        codes={element["id"]: str(element["code"]) for element in elements},
        closed=tuple(event["id"] for event in closed),
        next_deadline=_deadline(ahead[0]) if ahead else None,
        final=final,
        totals={str(e["code"]): e["total_points"] - in_play * e["event_points"] for e in elements},
    )


def game_rows(game: Game, bootstrap: Body, fixtures: Body, now: datetime) -> dict[str, list[Row]]:
    """Players, rounds, fixtures and, unless the season is over, a snapshot of the market."""
    clubs = {team["id"]: team["name"] for team in bootstrap["teams"]}
    positions = {kind["id"]: kind["singular_name_short"] for kind in bootstrap["element_types"]}
    ahead = [event for event in bootstrap["events"] if event["id"] not in game.closed]
    tables = {
        "players": [_player(e, clubs, positions | _POSITIONS) for e in bootstrap["elements"]],
        "rounds": [_round(event, game) for event in bootstrap["events"]],
        "fixtures": [_fixture(fixture, clubs) for fixture in fixtures],
        "market": [
            _prices(element, clubs)
            | {"round": event["id"], "time": now.isoformat(timespec="seconds")}
            | {"managers": bootstrap["total_players"]}
            for event in sorted(ahead, key=_deadline)[:1]
            for element in bootstrap["elements"]
            # Others, such as the club managers of 2024-25, cannot be given the armband.
            if element["element_type"] in _POSITIONS
        ],
    }
    return {name: [row | {"season": game.season} for row in rows] for name, rows in tables.items()}


def points_rows(game: Game, gameweek: int, live: Body) -> list[Row]:
    """A final gameweek's points. A double is summed, and a blank is 0."""
    if not live["elements"]:
        raise ValueError("a final gameweek has no points")
    return [
        {"season": game.season, "round": gameweek, "option": game.codes[element["id"]]}
        | _score(element, game.final[gameweek])
        for element in live["elements"]
        if element["id"] in game.codes
    ]


def unexplained_points(game: Game, weeks: Collection[Mapping[str, int]]) -> dict[str, int]:
    """By how much each player's total differs from the sum of his points in the final ``weeks``."""
    gaps = Counter(game.totals)
    for week in weeks:
        gaps.subtract(week)
    return {code: gaps[code] for code in game.totals if gaps[code]}


def listed_points(game: Game, live: Body) -> dict[str, int]:
    """A gameweek's points as FPL adds them to its totals."""
    scored = (e for e in live["elements"] if e["stats"]["total_points"] and e["id"] in game.codes)
    return {game.codes[element["id"]]: element["stats"]["total_points"] for element in scored}


def _score(element: Body, played: list[int]) -> Row:
    """Without anything that a match left behind when it was called off."""
    void = [
        line
        for match in element["explain"]
        if match["fixture"] not in played
        for line in match["stats"]
    ]
    minutes = sum(line["value"] for line in void if line["identifier"] == "minutes")
    return {
        "points": element["stats"]["total_points"] - sum(line["points"] for line in void),
        "minutes": element["stats"]["minutes"] - minutes,
    }


def _deadline(event: Body) -> datetime:
    return datetime.fromisoformat(event["deadline_time"])


def _was_played(fixture: Body) -> bool:
    return bool(fixture["finished"] or fixture["finished_provisional"])


def _player(element: Body, clubs: dict[int, str], positions: dict[int, str]) -> Row:
    return {
        "player": element["code"],
        "name": element["web_name"],
        "first_name": element["first_name"],
        "last_name": element["second_name"],
        "club": clubs[element["team"]],
        "position": positions.get(element["element_type"]),
    }


def _round(event: Body, game: Game) -> Row:
    return {
        "round": event["id"],
        "deadline": event["deadline_time"],
        "title": None if event["name"] == f"Gameweek {event['id']}" else event["name"],
        "most_captained": game.codes.get(event["most_captained"]),
    }


def _fixture(fixture: Body, clubs: dict[int, str]) -> Row:
    row = {"fixture": fixture["id"], "round": fixture["event"], "kickoff": fixture["kickoff_time"]}
    for side, team in (("home", "team_h"), ("away", "team_a")):
        row[side] = clubs[fixture[team]]
        row[f"{side}_difficulty"] = fixture.get(f"{team}_difficulty")
        row[f"{side}_goals"] = fixture[f"{team}_score"] if _was_played(fixture) else None
    return row


def _prices(element: Body, clubs: dict[int, str]) -> Row:
    return {
        "player": element["code"],
        "club": clubs[element["team"]],
        "price": element["now_cost"] / 10,
        **{column: element.get(field) for column, field in MARKET_FIELDS.items()},
    }
