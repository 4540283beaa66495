"""What is known of each player before a round, gathered into one row."""

import polars as pl

from smartcrowd.fpl.market.strength import club_strengths
from smartcrowd.season import Season

_RECENT_ROUNDS = 5
#: The chance of playing for each of the game's statuses, where it gives no percentage.
_CHANCE_BY_STATUS = {"d": 50, "i": 0, "n": 0, "s": 0, "u": 0}


def player_evidence(known: Season, round_id: str) -> pl.DataFrame:
    """Everyone's latest market row and name, in order of id, with what follows from them.

    ``chance`` of playing runs from 0 to 1, ``fixtures`` counts the matches in the round, and
    ``fresh`` says whether the snapshot was taken for this round. What is unknown is null.
    """
    snapshot = latest_snapshot(known.market)
    listed = known.players.select("player", "name", "position", listed_club="club")
    players = snapshot.join(listed, on="player", how="full", coalesce=True).with_columns(
        pl.coalesce("name", "player"), pl.coalesce("club", "listed_club")
    )
    sides = _sides(known.fixtures)
    by_status = pl.col("status").replace_strict(_CHANCE_BY_STATUS, default=100)
    return (
        players.join(_matches(known, round_id, snapshot, sides), on="club", how="left")
        .join(_recent_minutes(known, players, sides), on="player", how="left")
        .with_columns(
            # A club with no schedule is not blank: most weeks it has one match.
            pl.col("fixtures").fill_null(1),
            pl.col("opponents").fill_null(""),
            chance=pl.coalesce("chance_of_playing", by_status).clip(0, 100) / 100,
            fresh=pl.col("round").eq_missing(round_id),
        )
        .drop("listed_club")
        .sort("player")
    )


def latest_snapshot(market: pl.DataFrame) -> pl.DataFrame:
    """Each player's last row in the latest round, so that an update need not list everyone."""
    latest = market.filter(pl.col("time") == pl.col("time").max())["round"].max()
    rows = market.filter(pl.col("round").eq_missing(latest))
    return rows.sort("time", "player").unique("player", keep="last", maintain_order=True)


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
    # Having no match is a blank only if the schedule reaches this far.
    from_now = known.rounds["round"].filter(known.rounds["deadline"] >= known.deadline(round_id))
    scheduled = known.fixtures["round"].is_in(from_now.to_list()).any()
    return clubs.with_columns(pl.col("fixtures").fill_null(0)) if scheduled else clubs


def _recent_minutes(known: Season, players: pl.DataFrame, sides: pl.DataFrame) -> pl.DataFrame:
    """The share of his club's latest matches that each player played, halving in weight by age.

    A blank round is skipped: it says nothing about his place in the team.
    """
    recent = (
        known.rounds.filter(pl.col("round").is_in(known.points["round"].unique().to_list()))
        .tail(_RECENT_ROUNDS)
        .select("round", weight=2.0 ** pl.int_range(pl.len()))
    )
    matches = sides.join(recent, on="round").group_by("round", "club", "weight").len()
    # Whole thousandths add up exactly, in any order.
    thousandths = (1000 * pl.col("minutes") / 90 / pl.col("len")).clip(0, 1000).round()
    return (
        known.points.filter(
            pl.col("round").is_in(recent["round"].to_list()), pl.col("minutes").is_not_null()
        )
        .join(players.select("player", "club"), left_on="option", right_on="player")
        .join(matches, on=["round", "club"])
        .select("weight", player="option", played=thousandths * pl.col("weight"))
        .group_by("player")
        .sum()
        .select("player", recent_minutes=pl.col("played") / pl.col("weight") / 1000)
    )
