"""Decides which player a name means, when it fits several."""

import polars as pl

from smartcrowd.fpl.stated.statements import name_number
from smartcrowd.season import Season

#: The likeliest player must be this many times likelier than the next, or there is no vote.
CLEAR_LEAD = 4.0
#: Defenders are captained less than attackers, and goalkeepers hardly ever. Position alone is a
#: clear lead only for an attacker over a goalkeeper.
POSITION_ODDS = {"GK": 0.1, "GKP": 0.1, "DEF": 0.3}
#: For a player whom the same post also names in a way that fits nobody else.
NAMED_IN_FULL = 1000.0
#: Added to each percentage of ownership, which the game rounds to zero for most players.
LEAST_OWNERSHIP = 0.1


def meant_players(
    stated: pl.DataFrame, posts: pl.DataFrame, spellings: pl.DataFrame, season: Season
) -> pl.DataFrame:
    """Adds the ``player`` to each stated (``row``, ``name``), or null where that is in doubt."""
    candidates = (
        stated.join(spellings, on="name")
        .join(posts.select("row", "time"), on="row")
        .join(season.players.select("player", "position"), on="player")
        .join(_named_in_full(posts, spellings), on=["row", "player"], how="left")
    )
    odds = (
        pl.col("fit")
        * (pl.col("selected_percent").fill_null(0) + LEAST_OWNERSHIP)
        * pl.col("position").replace_strict(POSITION_ODDS, default=1.0)
        * pl.when("in_full").then(NAMED_IN_FULL).otherwise(1)
    )
    contends = pl.col("odds") * CLEAR_LEAD > pl.col("odds").max().over("row", "name")
    return (
        _with_ownership(candidates, season.market)
        .with_columns(odds=odds)
        .filter(contends)
        .group_by("row", "name")
        .agg(pl.when(pl.len() == 1).then(pl.col("player").first()))
    )


def _named_in_full(posts: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
    unshared = spellings.filter(pl.col("name").is_unique())
    return (
        posts.select("row", name=pl.col("words").str.extract_all(r"(?:NAME|FIRM|LOOSE)\d+"))
        .explode("name")
        .with_columns(name_number(pl.col("name")))
        .join(unshared, on="name")
        .select("row", "player", in_full=True)
        .unique()
    )


def _with_ownership(candidates: pl.DataFrame, market: pl.DataFrame) -> pl.DataFrame:
    """Ownership in the last snapshot before each post. A post without a time sees none."""
    snapshots = market.select("player", "time", "selected_percent").drop_nulls()
    return candidates.sort("time").join_asof(
        snapshots.sort("time", "selected_percent"),
        on="time",
        by="player",
        allow_exact_matches=False,
        check_sortedness=False,
    )
