"""What is known of each player before a round, gathered into one row."""

import polars as pl

from smartcrowd.fpl.market.strength import club_strengths
from smartcrowd.season import Season

TOTALS = ("season_minutes", "season_points", "goals", "assists", "xg", "xa", "ict_index")
_RECENT_ROUNDS = 5
_LAST_SEASON_WEIGHT = 0.4


def player_evidence(known: Season, round_id: str) -> pl.DataFrame:
    """The latest snapshot, with each player's name, matches in the round and recent minutes."""
    snapshot = _latest_snapshot(known.market).join(
        known.players.select("player", "name", "position", listed_club="club"),
        on="player",
        how="left",
    )
    snapshot = snapshot.with_columns(
        name=pl.coalesce("name", "player"), club=pl.coalesce("club", "listed_club")
    )
    sides = _sides(known.fixtures)
    return (
        _with_last_season(snapshot, known)
        .join(_matches(known, round_id, snapshot, sides), on="club", how="left")
        .join(_recent_minutes(known, snapshot, sides), on="player", how="left")
        # A club with no schedule is not blank: most weeks it has one match.
        .with_columns(pl.col("fixtures").fill_null(1), pl.col("opponents").fill_null(""))
        .with_columns(chance=pl.col("chance_of_playing").fill_null(100) / 100)
        .sort("player")
    )


def _latest_snapshot(market: pl.DataFrame) -> pl.DataFrame:
    latest_round = pl.col("round").sort_by("time", "round").last()
    return (
        market.filter(pl.col("round") == latest_round)
        .sort("time", "player")
        .unique("player", keep="last", maintain_order=True)
    )


def _with_last_season(snapshot: pl.DataFrame, known: Season) -> pl.DataFrame:
    """Adds a part of last season's totals, which the opening round's snapshot still shows."""
    opening = pl.col("round").is_in(known.rounds["round"].head(1).to_list())
    # A calendar that starts mid-season opens on this season's totals, which only ever grow.
    before = _latest_snapshot(known.market.filter(opening)).select("player", *TOTALS)
    both = snapshot.join(before, on="player", how="left", suffix="_before")
    was_reset = (pl.col("season_minutes") < pl.col("season_minutes_before")).any()
    return both.with_columns(
        minutes_share=pl.col("season_minutes") / pl.col("season_minutes").max().clip(90),
        opening=pl.col("form").max() == 0,
        **{
            f"all_{total}": pl.when(opening & (pl.col("form").max() == 0))
            .then(_LAST_SEASON_WEIGHT * pl.col(total))
            .otherwise(
                pl.col(total)
                + _LAST_SEASON_WEIGHT * was_reset * pl.col(f"{total}_before").fill_null(0)
            )
            for total in TOTALS
        },
    )


def _sides(fixtures: pl.DataFrame) -> pl.DataFrame:
    """Each match twice, once as each club sees it."""
    return pl.concat(
        fixtures.select("round", "kickoff", club=club, opponent=opponent, at_home=club == "home")
        for club, opponent in (("home", "away"), ("away", "home"))
    )


def _matches(
    known: Season, round_id: str, snapshot: pl.DataFrame, sides: pl.DataFrame
) -> pl.DataFrame:
    """Each club's strength, and the number and mean difficulty of its matches in the round."""
    strengths = club_strengths(snapshot, known.fixtures)
    from_now = known.rounds.filter(pl.col("deadline") >= known.deadline(round_id))["round"]
    scheduled = sides["round"].is_in(from_now.to_list()).any()
    venue = pl.when("at_home").then(pl.lit(" (H)")).otherwise(pl.lit(" (A)"))
    matches = (
        sides.filter(round=round_id)
        .join(strengths, left_on="opponent", right_on="club")
        .sort("kickoff", "opponent")
        .group_by("club")
        .agg(
            fixtures=pl.len().cast(pl.Int64),
            opponents=(pl.col("opponent") + venue).str.join(", "),
            at_home=pl.col("at_home").mean(),
            opponent_attack=pl.col("attack").mean(),
            opponent_defence=pl.col("defence").mean(),
        )
    )
    clubs = strengths.join(matches, on="club", how="left")
    return clubs.with_columns(pl.col("fixtures").fill_null(0)) if scheduled else clubs


def _recent_minutes(known: Season, snapshot: pl.DataFrame, sides: pl.DataFrame) -> pl.DataFrame:
    """The share of his club's latest matches that each player played, halving in weight by age."""
    timed = known.points.drop_nulls("minutes")
    recent = (
        known.rounds.filter(pl.col("round").is_in(timed["round"].unique().to_list()))
        .tail(_RECENT_ROUNDS)
        .select("round", weight=2.0 ** pl.int_range(pl.len()))
    )
    matches = sides.group_by("round", "club").len()
    return (
        timed.join(recent, on="round")
        .rename({"option": "player"})
        .join(snapshot.select("player", "club"), on="player")
        .join(matches, on=["round", "club"])
        .sort("weight")
        .with_columns(share=(pl.col("minutes") / 90 / pl.col("len")).clip(0, 1))
        .group_by("player")
        .agg(
            recent_minutes=(pl.col("share") * pl.col("weight")).sum() / pl.col("weight").sum(),
            last_minutes=pl.col("share").last(),
        )
    )
