"""The time rule: a computation made as of an instant sees only what was known then.

Nothing else in the project decides what is visible when.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

import polars as pl

from smartcrowd.tables.ordering import natural_key
from smartcrowd.tables.schema import INSTANT, ROUNDS

if TYPE_CHECKING:
    from smartcrowd.season import Season

#: Rounds without deadlines are placed from here on, after every real post and ballot.
UNDATED = datetime(9000, 1, 1, tzinfo=UTC)


def as_of(season: Season, instant: datetime) -> Season:
    """The season with everything removed that was not yet known at ``instant``."""
    closed = pl.col("deadline") < instant
    resolved = resolved_by(instant)
    in_closed_round = pl.col("round").is_in(season.rounds.filter(closed)["round"].to_list())
    in_resolved_round = pl.col("round").is_in(season.rounds.filter(resolved)["round"].to_list())
    return replace(
        season,
        rounds=season.rounds.with_columns(
            pl.when(closed).then("most_captained"), pl.when(resolved).then("resolved")
        ),
        ballots=season.ballots.filter(happened_before(instant)),
        market=season.market.filter(happened_before(instant)),
        picks=season.picks.filter(in_closed_round),
        estimates=season.estimates.filter(in_closed_round),
        points=season.points.filter(in_resolved_round),
        truths=season.truths.filter(in_resolved_round),
        fixtures=season.fixtures.with_columns(
            pl.when(in_resolved_round).then(pl.col("home_goals", "away_goals"))
        ),
        history=season.history.filter(pl.col("season").is_in(_earlier_seasons(season))),
    )


def happened_before(instant: datetime, *, column: str = "time") -> pl.Expr:
    """Selects the posts, ballots or snapshots known at ``instant``."""
    return pl.col(column) < instant


def resolved_by(instant: datetime) -> pl.Expr:
    """Selects the rounds whose outcome is known at ``instant``."""
    return pl.col("resolved") <= instant


def schedule(rounds: pl.DataFrame, fixtures: pl.DataFrame, named: Iterable[str]) -> pl.DataFrame:
    """The rounds in order, each with its deadline and the time from which its outcome is known.

    With no rounds table, the ``named`` rounds follow one another in the order of their names.
    """
    if rounds.is_empty():
        rounds = _undated_rounds(named)
    last_kickoffs = fixtures.group_by("round").agg(pl.col("kickoff").max())
    next_deadlines = rounds.select(pl.col("deadline").unique().sort()).with_columns(
        next_deadline=pl.col("deadline").shift(-1)
    )
    # A kick-off before the deadline is a stale schedule, and must not reveal the round early.
    settled = pl.when(pl.col("kickoff") >= pl.col("deadline")).then(
        pl.col("kickoff") + timedelta(hours=24)
    )
    by_name = pl.Enum(sorted(rounds["round"], key=natural_key))
    return (
        rounds.join(last_kickoffs, on="round", how="left")
        .join(next_deadlines, on="deadline", how="left")
        .with_columns(
            resolved=pl.coalesce(
                "resolved",
                pl.min_horizontal("next_deadline", settled),
                pl.col("deadline") + timedelta(weeks=1),
            )
        )
        .sort("deadline", pl.col("round").cast(by_name))
        .select(rounds.columns)
    )


def _undated_rounds(named: Iterable[str]) -> pl.DataFrame:
    names = sorted(set(named), key=natural_key)
    undated = pl.DataFrame(
        {"round": names, "deadline": [UNDATED + timedelta(hours=n) for n in range(len(names))]},
        schema={"round": pl.String, "deadline": INSTANT},
    )
    return pl.concat([ROUNDS.empty().drop("season", "stored_at"), undated], how="diagonal")


def _earlier_seasons(season: Season) -> list[str]:
    present = season.name
    if not present and not season.rounds.is_empty():
        # An unnamed season is placed by its first deadline, with years that turn in July.
        start: datetime = season.rounds["deadline"][0]
        present = str(start.year - (start.month < 7))
    recorded = season.history["season"].unique()
    return [name for name in recorded if natural_key(name) < natural_key(present)]
