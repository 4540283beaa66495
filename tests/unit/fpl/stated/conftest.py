from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from smartcrowd.fpl.stated.captains import stated_captains
from smartcrowd.season import Season

#: Invented players, so that no rule can lean on a famous name. Ids are easy to read in a failure.
PLAYERS = [
    ("okoro", "Okoro", "Tunde", "Okoro", "Harbour", "FWD"),
    ("lind", "Lindqvist", "Stellan", "Lindqvist", "Harbour", "MID"),
    ("saether", "Sæthør", "Jørn", "Sæthør", "Vale", "MID"),
    ("berg", "Van der Berg", "Joost", "van der Berg", "Vale", "DEF"),
    ("ashby", "Ashby-Cole", "Reuben", "Ashby-Cole", "Vale", "MID"),
    ("ibanez", "R.Ibáñez", "Ramón", "Quiroga Ibáñez", "Forge", "FWD"),
    ("maarten", "Maassen", "Will", "Maassen", "Forge", "FWD"),
    ("pike-mid", "Pike", "Callum", "Pike", "Harbour", "MID"),
    ("pike-fwd", "Pike", "Dexter", "Pike", "Forge", "FWD"),
    ("marsh-mid", "Marsh", "Elliot", "Marsh", "Vale", "MID"),
    ("marsh-gk", "Marsh", "Gordon", "Marsh", "Forge", "GK"),
]
COLUMNS = ["player", "name", "first_name", "last_name", "club", "position"]
FIRST_DEADLINE = datetime(2030, 8, 17, 10, tzinfo=UTC)


@pytest.fixture(scope="session")
def make_season():
    """Builds a season of gameweeks 1 to 4, a week apart, with any further players and tables."""

    def make(*more_players, **tables):
        players = pl.DataFrame([*PLAYERS, *more_players], schema=COLUMNS, orient="row")
        deadlines = [FIRST_DEADLINE + timedelta(weeks=week) for week in range(4)]
        rounds = pl.DataFrame({"round": list("1234"), "deadline": deadlines})
        return Season.of({"players": players, "rounds": rounds} | tables)

    return make


@pytest.fixture(scope="session")
def season(make_season):
    return make_season()


@pytest.fixture(scope="session")
def read(season):
    """Maps each text to its stated captain. By default it is posted on the eve of gameweek 2."""

    def captains(texts, *, season=season, time=FIRST_DEADLINE + timedelta(days=6), aliases=None):
        posts = pl.DataFrame({"text": list(texts)}).with_columns(time=time)
        return dict(zip(texts, stated_captains(posts, season, aliases=aliases), strict=True))

    return captains
