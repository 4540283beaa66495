"""Each member's possible captains, described by what was known before the deadline."""

from dataclasses import dataclass

import polars as pl

from smartcrowd.fpl.forecast.favourite import TRANSFER_BALANCE, market_vote
from smartcrowd.fpl.forecast.members import member_traits, panel_habits, recent_picks, ties
from smartcrowd.season import Season

#: Anyone may buy, and captain, one of this many leaders of the market or of the panel.
CONTENDERS = 8

c = pl.col


@dataclass(frozen=True)
class Feature:
    """A reason to pick a player, with a normal prior on its effect on the log odds.

    Where an input is missing the value counts as 0, so each is written for 0 to be unremarkable.
    """

    value: pl.Expr
    mean: float
    spread: float


def _chance_of_owning() -> pl.Expr:
    """At the deadline, if the member buys and sells as the whole game is doing this week."""
    ownership = c("ownership").fill_null(c("panel_captain"))
    armband = pl.max_horizontal("last_captain", "last_vice", c("habit").sqrt())
    owned = c("trust") * c("in_squad") + (1 - c("trust")) * pl.max_horizontal(ownership, armband)
    sells = (c("sold") / c("ownership")).fill_nan(0).fill_null(0).clip(0, 0.9)
    buys = (c("bought") / (1 - c("ownership"))).fill_nan(0).fill_null(0.01).clip(0.002, 1)
    return owned * (1 - sells) + (1 - owned) * buys


_AVAILABLE = c("fixtures").clip(0, 1) * c("chance")

# The priors are round numbers, weak enough for a few rounds of picks to overrule them.
_FROM_PICKS = {
    "owns": Feature(_chance_of_owning().log(), 1.0, 0.3),
    "habit": Feature(c("habit"), 1.5, 1.0),
    "last_captain": Feature(c("last_captain"), 0.5, 0.5),
    "last_vice": Feature(c("last_vice"), 0.5, 0.5),
    "left_unchanged": Feature(c("last_captain") * c("idle"), 3.0, 1.0),
    # The runner-up is next in line, which the captaincies hide while one player takes them all.
    "panel_vice": Feature((1 + 100 * c("panel_vice")).log(), 0.2, 0.2),
}
_FROM_OUTLOOK = {
    "expected_points": Feature(c("expected_points"), 0.3, 0.2),
    "available": Feature((1 - c("idle")) * (0.05 + 0.95 * _AVAILABLE).log(), 1.0, 0.5),
    "transfer_balance": Feature(c("balance").log(), 0.3, 0.2),
    # Expected points allow for all of these, but managers need not weigh them as points do.
    "price": Feature((c("price").clip(1) / 5).log(), 2.0, 1.0),
    "attacker": Feature(c("position").is_in(["MID", "FWD"]), 0.5, 0.5),
    "double": Feature(c("fixtures") > 1, 0.0, 1.0),
    "at_home": Feature(c("at_home") - 0.5, 0.5, 0.3),
    "opponent_defence": Feature(c("opponent_defence"), -2.0, 1.5),
}
# With the market to say who is in fashion, this only drags the forecast towards last week.
_IN_PLACE_OF_MARKET = {
    "panel_captain": Feature((1 + 100 * c("panel_captain")).log(), 0.5, 0.3),
}


def features_for(outlook: pl.DataFrame) -> dict[str, Feature]:
    """The features that can be worked out. An outlook may have fixtures and form but no market."""
    if outlook.is_empty():
        return _FROM_PICKS | _IN_PLACE_OF_MARKET
    has_market = outlook["selected_percent"].count() > 0
    return _FROM_PICKS | _FROM_OUTLOOK | ({} if has_market else _IN_PLACE_OF_MARKET)


def candidates(known: Season, outlook: pl.DataFrame) -> pl.DataFrame:
    """Sorted rows of participant, player and `features_for`, for everyone with an earlier pick."""
    picks = recent_picks(known)
    members, players = member_traits(picks), _players(picks, outlook)
    on_offer = members.select("participant").join(_contenders(players), how="cross")
    values = {
        name: feature.value.cast(pl.Float64).fill_null(0)
        for name, feature in features_for(outlook).items()
    }
    return (
        ties(picks)
        .join(on_offer, on=["participant", "player"], how="full", coalesce=True)
        .join(members, on="participant")
        .join(players, on="player", how="left")
        .with_columns(
            c("in_squad", "habit", "last_captain", "last_vice", "panel_captain").fill_null(0)
        )
        .select("participant", "player", **values)
        .sort("participant", "player")
    )


def _players(picks: pl.DataFrame, outlook: pl.DataFrame) -> pl.DataFrame:
    """What is the same for every member. Owners and transfers are shares of the game's managers."""
    habits = panel_habits(picks)
    if outlook.is_empty():
        unknown = dict.fromkeys(("market", "ownership", "bought", "sold"), pl.lit(None, pl.Float64))
        return habits.with_columns(**unknown)
    managers = pl.when(c("managers") > 0).then("managers")
    market = outlook.select(
        "player",
        *("position", "price", "expected_points", "chance"),
        *("fixtures", "at_home", "opponent_defence"),
        market=market_vote(outlook),
        balance=TRANSFER_BALANCE,
        ownership=(c("selected_percent") / 100).clip(0, 1),
        bought=(c("transfers_in") / managers).clip(0, 1),
        sold=(c("transfers_out") / managers).clip(0, 1),
    )
    return habits.join(market, on="player", how="full", coalesce=True)


def _contenders(players: pl.DataFrame) -> pl.DataFrame:
    leads = [
        (c(by).rank("ordinal", descending=True) <= CONTENDERS) & (c(by) > 0)
        for by in ("market", "bought", "panel_captain")
    ]
    return players.sort("player").filter(pl.any_horizontal(leads)).select("player")
