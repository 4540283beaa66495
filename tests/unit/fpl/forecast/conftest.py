from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from smartcrowd.season import Season
from smartcrowd.tables.schema import TABLES

START = datetime(2030, 8, 16, tzinfo=UTC)
WEEKS = 8
PLAYERS = "abcd"


def deadline(week):
    return START + timedelta(weeks=week - 1)


def table(name, rows):
    columns = TABLES[name].empty().schema
    return pl.DataFrame(rows, schema=columns)


@pytest.fixture(scope="session")
def season_of():
    """Builds a season of four like players, each at his own club, from weekly picks.

    ``picks`` maps a member to their weeks, each a captain, a row of the picks table, or None.
    ``news`` maps (week, player) to changes in that week's snapshot.
    """

    def build(picks, *, news=None, market_from=1):
        weeks = range(1, WEEKS + 1)
        usual = {"price": 8.0, "selected_percent": 30.0, "managers": 1e6, "status": "a"}
        usual |= {"transfers_in": 1e4, "transfers_out": 1e4}
        rows = {
            "rounds": [{"round": str(week), "deadline": deadline(week)} for week in weeks],
            "players": [{"player": p, "name": p, "club": p, "position": "MID"} for p in PLAYERS],
            "fixtures": [
                {
                    "fixture": f"{week}{match}",
                    "round": str(week),
                    "home": match[0],
                    "away": match[1],
                }
                | {"kickoff": deadline(week) + timedelta(days=1), "home_goals": 1, "away_goals": 1}
                for week in weeks
                for match in (("ab", "cd") if week % 2 else ("ba", "dc"))
            ],
            "points": [
                {"round": str(week), "option": player, "points": 5, "minutes": 90}
                for week in weeks
                for player in PLAYERS
            ],
            "market": [
                {"round": str(week), "time": deadline(week) - timedelta(hours=2), "player": player}
                | usual
                | (news or {}).get((week, player), {})
                for week in weeks[market_from - 1 :]
                for player in PLAYERS
            ],
            "picks": [
                {"participant": member, "round": str(week)}
                | ({"option": pick} if isinstance(pick, str) else pick)
                for member, history in picks.items()
                for week, pick in enumerate(history, 1)
                if pick
            ],
        }
        return Season.of({name: table(name, rows[name]) for name in rows}, "2030-31")

    return build
