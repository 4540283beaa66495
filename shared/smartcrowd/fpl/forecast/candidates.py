"""Each member's possible captains, described by what was known before the deadline."""

from dataclasses import dataclass

import polars as pl

from smartcrowd.fpl.forecast.favourite import market_vote
from smartcrowd.fpl.forecast.members import recent_picks, ties
from smartcrowd.season import Season

#: Anyone may buy one of this many favourites of the market, or of the panel, to captain him.
CONTENDERS = 8


@dataclass(frozen=True)
class Feature:
    """A reason to pick a player, with a normal prior on its effect on the log odds."""

    value: pl.Expr
    mean: float
    spread: float


c = pl.col
FEATURES = {
    "owned": Feature(c("owned"), 2.5, 1.0),
    "habit": Feature(c("habit"), 1.5, 1.0),
    "last_captain": Feature(c("last_captain"), 0.5, 0.5),
    "last_vice": Feature(c("last_vice"), 0.5, 0.5),
    "panel_habit": Feature((c("panel_habit") + 0.01).log(), 0.3, 0.2),
    "market": Feature((c("market") + 1e-6).log(), 0.8, 0.2),
    "expected_points": Feature(c("expected_points"), 0.0, 0.3),
}


def candidates(known: Season, outlook: pl.DataFrame) -> pl.DataFrame:
    """Rows of participant, player and `FEATURES`, in order, for everyone with an earlier pick."""
    tied = ties(recent_picks(known))
    members = tied.select("participant").unique()
    players = tied.group_by("player").agg(panel_habit=c("habit").sum() / len(members))
    players = (
        players.join(
            outlook.select("player", "expected_points", market=market_vote(outlook)),
            on="player",
            how="full",
            coalesce=True,
        )
        .fill_null(0)
        .sort("player")
    )
    leads = [
        (c(by).rank("ordinal", descending=True) <= CONTENDERS) & (c(by) > 0)
        for by in ("market", "panel_habit")
    ]
    contenders = members.join(
        players.filter(pl.any_horizontal(leads)).select("player"), how="cross"
    )
    return (
        tied.join(contenders, on=["participant", "player"], how="full", coalesce=True)
        .join(players, on="player")
        .fill_null(0)
        .select("participant", "player", **{name: f.value for name, f in FEATURES.items()})
        .sort("participant", "player")
    )
