"""Stated captains, and the ballots that they amount to."""

from datetime import timedelta

import polars as pl

from smartcrowd.errors import MissingInputError
from smartcrowd.fpl.stated.gameweeks import with_open_round
from smartcrowd.fpl.stated.namesakes import meant_players
from smartcrowd.fpl.stated.spellings import spellings
from smartcrowd.fpl.stated.statements import parsed, statements
from smartcrowd.season import Season
from smartcrowd.tables.schema import INSTANT

#: A statement made longer than this before a deadline is no ballot. It spans a winter break.
HORIZON = timedelta(weeks=3)


def mentions_captaincy() -> pl.Expr:
    """A cheap filter on ``text`` that keeps every post that could state a captain."""
    words = r"(?i-u:capt|\bcap(?:ping|itan)?\b|cpt|skipper|arm[ -]?band|\b(?:3x?|t)?c(?:ing)?\b)"
    symbols = "[©Ⓒⓒ🅒🅲🧢✈𝐀-𝚣Ａ-ｚ]"  # The ranges are the bold and wide letters of headlines.
    return pl.col("text").str.contains(f"{words}|{symbols}").fill_null(False)


def stated_captains(
    posts: pl.DataFrame, season: Season, *, aliases: pl.DataFrame | None = None
) -> pl.Series:
    """For each post, the id of the player whom its author will captain next, or null.

    Only ``text`` is needed. A ``time`` tells which gameweek was open and who was widely owned.
    ``aliases`` has the columns ``alias`` and ``player`` (an id, or a name that fits one player).
    """
    if season.players.is_empty():
        raise MissingInputError("Stated captains need the players' names: import a players table.")
    names = spellings(season.players, aliases)
    candidates = (
        posts.select(pl.col("text").cast(pl.String), time=_instants(posts, "time"))
        .with_row_index("row")
        .filter(mentions_captaincy())
        .pipe(with_open_round, season)
        .filter(~pl.col("season_over"))
        .with_columns(words=parsed(pl.col("text"), names))
    )
    stated = statements(candidates)
    votes = (
        meant_players(stated, candidates.join(stated, on="row", how="semi"), names, season)
        .group_by("row")
        # A post that states two captains states none.
        .agg(pl.when(pl.col("player").n_unique() == 1).then(pl.col("player").first()))
    )
    nobody = pl.Series("captain", dtype=pl.String).extend_constant(None, len(posts))
    return nobody.scatter(votes["row"], votes["player"])


def stated_ballots(
    posts: pl.DataFrame, season: Season, *, aliases: pl.DataFrame | None = None
) -> pl.DataFrame:
    """A ballot (participant, round, option, time, post) for each post that states a captain.

    It is for the round that was open at the post's time. A post that has no time, is too far ahead
    of the deadline, or was only ``fetched`` once the deadline had come, is no ballot.
    """
    deadline = pl.col("deadline")
    return (
        posts.select(
            "participant",
            "post",
            option=stated_captains(posts, season, aliases=aliases),
            time=_instants(posts, "time"),
            fetched=_instants(posts, "fetched"),
        )
        .drop_nulls(["option", "time"])
        .pipe(with_open_round, season)
        .filter(deadline - pl.col("time") <= HORIZON, pl.coalesce("fetched", "time") < deadline)
        .select("participant", "round", "option", "time", "post")
        .sort("time", "participant", "post", "option")
    )


def _instants(posts: pl.DataFrame, column: str) -> pl.Expr:
    return (pl.col(column) if column in posts.columns else pl.lit(None)).cast(INSTANT)
