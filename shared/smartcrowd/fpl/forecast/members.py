"""What a panel's earlier picks say about each member, and about the panel as a whole.

Weights are whole numbers, so that their sums do not depend on the order of addition.
"""

import polars as pl

from smartcrowd.season import Season

#: A pick fades from a habit in this many equal steps.
MEMORY = 10
#: A member who has changed nothing for this many weeks has probably stopped looking.
IDLE_WEEKS = 3
#: The share of a squad that outlasts a week of transfers.
SQUAD_SURVIVAL = 0.9

c = pl.col


def recent_picks(known: Season) -> pl.DataFrame:
    """Each member's latest picks, newest first.

    ``age`` counts the member's later picks, ``weeks_ago`` the panel's later rounds, and
    ``weeks_away`` the rounds since the member was last seen. The game undoes a Free Hit, armband
    and all, so such a pick is kept only when there is no other, and then without its squad.
    """
    weeks = played_rounds(known).reverse().to_frame().with_row_index("weeks_ago")
    free_hit = c("chip").eq_missing("freehit")
    return (
        known.picks.join(weeks, on="round")
        .with_columns(weeks_away=c("weeks_ago").min().over("participant"))
        .filter(~free_hit | free_hit.all().over("participant"))
        .sort("participant", "weeks_ago")
        .with_columns(
            c("weeks_ago").cast(pl.Int64),
            pl.when(~free_hit & (c("squad").list.len() > 0)).then("squad"),
            age=pl.int_range(pl.len()).over("participant"),
        )
        .filter(c("age") < MEMORY)
    )


def played_rounds(known: Season) -> pl.Series:
    """The rounds that have picks, in order."""
    rounds = known.rounds["round"]
    return rounds.filter(rounds.is_in(known.picks["round"].unique().to_list()))


def member_traits(picks: pl.DataFrame) -> pl.DataFrame:
    """For each member, from 0 to 1: how ``idle`` they are, and the ``trust`` in their squad."""
    same = [c(name).eq_missing(c(name).shift(-1)) for name in ("participant", "option", "vice")]
    unchanged = pl.all_horizontal(*same, c("squad") == c("squad").shift(-1)).fill_null(False)
    unseen_weeks = (c("weeks_away") + c("age")).filter(c("squad").is_not_null()).min()
    return (
        picks.with_columns(unchanged=unchanged)
        .group_by("participant")
        .agg(
            idle=c("unchanged").head(IDLE_WEEKS).cum_min().sum() / IDLE_WEEKS,
            trust=(SQUAD_SURVIVAL**unseen_weeks).fill_null(0),
        )
    )


def ties(picks: pl.DataFrame) -> pl.DataFrame:
    """One row for each member and each player whom they own or have lately given an armband."""
    weighted = picks.with_columns(weight=MEMORY - c("age"))
    latest = (c("age") == 0).cast(pl.Int64)
    squads = picks.drop_nulls("squad").filter(c("participant").is_first_distinct())
    parts = [
        weighted.select("participant", "weight", player="option", last_captain=latest),
        picks.filter(age=0).select("participant", player="vice", last_vice=latest),
        squads.select("participant", player=c("squad").list.unique(), in_squad=1).explode("player"),
    ]
    return (
        pl.concat(parts, how="diagonal")
        .drop_nulls("player")
        .group_by("participant", "player")
        .sum()
        .with_columns(habit=c("weight") / c("weight").sum().over("participant"))
        .drop("weight")
    )


def panel_habits(picks: pl.DataFrame) -> pl.DataFrame:
    """Each player's recent share of the panel's captaincies, and of its vice-captaincies."""
    recent = picks.with_columns(weight=MEMORY - c("weeks_ago")).filter(c("weight") > 0)
    parts = [
        recent.select(player="option", panel_captain="weight"),
        recent.select(player="vice", panel_vice="weight"),
    ]
    totals = pl.concat(parts, how="diagonal").drop_nulls("player").group_by("player").sum()
    return totals.with_columns(c("panel_captain", "panel_vice") / recent["weight"].sum())
