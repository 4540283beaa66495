"""What a panel's earlier picks say about each member, and about the panel as a whole."""

import polars as pl

from smartcrowd.season import Season

#: A pick counts this much less towards a habit for each later pick by the same member.
HABIT_DECAY = 0.8
#: Picks older than a member's latest few have faded from their habits.
MEMORY = 10


def recent_picks(known: Season) -> pl.DataFrame:
    """Each member's latest picks, newest first, with ``age`` (0 for the latest) and ``weight``."""
    order = known.rounds.select("round").with_row_index("week")
    return (
        known.picks.join(order, on="round")
        .sort("participant", "week", descending=[False, True])
        .with_columns(age=pl.int_range(pl.len()).over("participant"))
        .with_columns(weight=HABIT_DECAY ** pl.col("age"))
        .filter(pl.col("age") < MEMORY)
    )


def ties(picks: pl.DataFrame) -> pl.DataFrame:
    """One row for each member and each player whom they own or have lately captained."""
    latest = pl.col("age") == 0
    # A Free Hit squad lasts one week, and then the one before it returns.
    squads = picks.filter(pl.col("squad").list.len() > 0, pl.col("chip").ne_missing("freehit"))
    squads = squads.unique("participant", keep="first", maintain_order=True)
    parts = [
        picks.select(
            "participant",
            player="option",
            habit=pl.col("weight") / pl.col("weight").sum().over("participant"),
            last_captain=latest.cast(pl.Float64),
        ),
        picks.filter(latest).select("participant", player="vice", last_vice=1.0),
        squads.select("participant", player="squad", owned=1.0).explode("player"),
    ]
    return (
        pl.concat(parts, how="diagonal")
        .drop_nulls("player")
        .group_by("participant", "player", maintain_order=True)
        .sum()
    )
