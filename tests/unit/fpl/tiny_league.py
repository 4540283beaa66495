"""An invented league of four clubs and four rounds, of which round 3 is open."""

from datetime import UTC, datetime, timedelta

import polars as pl

from smartcrowd.season import Season
from smartcrowd.tables.schema import TABLES

OPEN = "3"
#: id: name, first name, last name, club, position, price, percent owned
PLAYERS = {
    "star": ("Ødvar", "Nils", "Ødvar", "North", "FWD", 14.0, 70.0),
    "mate": ("Quill", "Abe", "Quill", "North", "MID", 11.0, 30.0),
    "rival": ("Brandão", "Luís", "Brandão", "East", "MID", 10.5, 25.0),
    "punt": ("Marsh", "Tom", "Marsh", "West", "FWD", 8.0, 3.0),
    "twin": ("Marsh", "Ben", "Marsh", "South", "DEF", 4.5, 5.0),
}


def deadline(round_id):
    return datetime(2031, 8, 1, 18, tzinfo=UTC) + timedelta(weeks=int(round_id))


def match(round_id, home, away, **more):
    kickoff = deadline(round_id) + timedelta(days=1)
    fixture = f"{round_id} {home} {away}"
    return {
        "fixture": fixture,
        "round": round_id,
        "home": home,
        "away": away,
        "kickoff": kickoff,
    } | more


def fixtures(**by_round):
    """North v South and East v West, except where ``r3=[("North", "East")]`` says otherwise."""
    usual = [("North", "South"), ("East", "West")]
    return [match(r, *pair) for r in "1234" for pair in by_round.get(f"r{r}", usual)]


def snapshot(round_id=OPEN, **changes):
    """A market row for each player, with changes such as ``star={"status": "i"}``."""
    usual = {
        "round": round_id,
        "time": deadline(round_id) - timedelta(hours=2),
        "status": "a",
        "form": 5.0,
        "ep_next": 5.0,
        "points_per_game": 5.0,
        "season_minutes": 180.0,
    }
    return [
        usual
        | {"player": player, "club": club, "price": price, "selected_percent": owned}
        | changes.get(player, {})
        for player, (*_, club, _, price, owned) in PLAYERS.items()
    ]


def points(round_id, **scores):
    """Each score is points, or (points, minutes)."""
    pairs = {p: score if isinstance(score, tuple) else (score, 90) for p, score in scores.items()}
    return [
        {"round": round_id, "option": p, "points": n, "minutes": m} for p, (n, m) in pairs.items()
    ]


def pick(participant, round_id, option, **more):
    return {"participant": participant, "round": round_id, "option": option} | more


def panel(size, option="star"):
    return [pick(f"m{n}", r, option, squad=list(PLAYERS)) for n in range(size) for r in "12"]


def ballots(members, option, **more):
    time = deadline(OPEN) - timedelta(hours=1)
    return [pick(f"m{n}", OPEN, option, time=time) | more for n in members]


def season(name="2031-32", **rows):
    """The league, with any table replaced by a list of rows."""
    columns = ("name", "first_name", "last_name", "club", "position")
    usual = {
        "rounds": [{"round": r, "deadline": deadline(r)} for r in "1234"],
        "players": [
            dict(zip(columns, row[:5], strict=True), player=p) for p, row in PLAYERS.items()
        ],
        "fixtures": fixtures(),
        "market": snapshot(),
    }
    frames = {
        t: pl.DataFrame(r, schema=TABLES[t].empty().schema) for t, r in (usual | rows).items()
    }
    return Season.of(frames, name)
