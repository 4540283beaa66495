"""Three layers of evidence, combined into one ranking: stated votes, forecast votes, the market."""

import polars as pl

from smartcrowd.ballots import final_ballots
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.fpl.advice.squads import last_squads
from smartcrowd.fpl.advice.stored import Candidate, Ranking
from smartcrowd.fpl.advice.tally import Tally, tally
from smartcrowd.fpl.forecast.favourite import market_vote
from smartcrowd.fpl.forecast.votes import forecast_votes
from smartcrowd.fpl.market.outlook import player_outlook
from smartcrowd.season import Season
from smartcrowd.time_rule import UNDATED

__all__ = ["Candidate", "Ranking", "rank_players", "vote_sources"]

#: The forecast's part of what the stated votes leave undecided. Expected points have the rest,
#: since on real panels a forecast vote told nothing more about a player's points.
_FORECAST_WEIGHT = 0.25
#: Expected points are turned into shares by a softmax: this many multiply a share by e.
_TEMPERATURE = 0.5
#: Voters know of a slight doubt. Below this chance of playing, their votes may predate the news.
_SLIGHT_DOUBT = 0.75
_FLAG_BY_STATUS = {"i": "injured", "s": "suspended"}

c = pl.col


def rank_players(
    known: Season, round_id: str, *, crowd: pl.DataFrame | None = None, method: str = "whole-crowd"
) -> Ranking:
    """Ranks every player as captain, from what ``known`` held before the round's deadline.

    ``crowd`` holds participant and weight, and ``method`` names how it was chosen. Without one, the
    whole panel votes: everyone with an earlier pick, or a ballot in this round.
    """
    known = known.before(round_id)
    outlook = player_outlook(known, round_id)
    stated = _stated_votes(known, round_id)
    forecast = forecast_votes(known, round_id, outlook)
    has_outlook = not (outlook.is_empty() or (known.market.is_empty() and known.points.is_empty()))
    market = outlook.select("player", share=market_vote(outlook)).filter(has_outlook)

    members = pl.concat([known.picks["participant"], stated["participant"]]).unique()
    panel = members.to_frame().with_columns(weight=1.0)
    seats = panel if crowd is None else _seats(crowd)
    panel_vote = tally(panel, stated, forecast, market)
    crowd_vote = panel_vote if crowd is None else tally(seats, stated, forecast, market)
    if crowd_vote.stated.is_empty() and crowd_vote.silent.is_empty():
        raise MissingInputError(
            f"Nothing is known of round {round_id} before its deadline. Import a market snapshot, "
            "ballots for this round, or the crowd's picks in earlier rounds."
        )

    spoken = stated.join(seats, on="participant", how="semi")
    named = pl.concat([stated["player"], forecast["player"]]).unique()
    players = _describe(known, outlook, named, spoken, has_outlook)
    players = players.hstack(crowd_vote.vote(players["player"])).with_columns(
        panel_share=panel_vote.vote(players["player"])["share"]
    )
    players = _with_score(players, crowd_vote, "record" if known.market.is_empty() else "market")
    deadline = known.deadline(round_id)
    snapshot = outlook.select(c("time").max(), c("round").max()).row(0)
    return Ranking(
        known.name,
        round_id,
        deadline if deadline < UNDATED else None,
        method,
        _candidates(_with_effective_ownership(players, known, market)),
        turnout=len(spoken),
        crowd_size=len(seats),
        panel_size=len(panel),
        market_time=snapshot[0],
        market_round=snapshot[1],
    )


def vote_sources(known: Season, round_id: str, crowd: pl.DataFrame | None = None) -> pl.DataFrame:
    """Who stated each vote that counted: participant, player, post (null if cast) and time.

    This is personal data, and so is no part of a `Ranking`, which is kept for ever.
    """
    stated = _stated_votes(known.before(round_id), round_id)
    if crowd is not None:
        stated = stated.join(_seats(crowd), on="participant", how="semi", maintain_order="left")
    return stated.select("participant", "player", "post", "time")


def _stated_votes(known: Season, round_id: str) -> pl.DataFrame:
    ballots = final_ballots(known.ballots, round_id)
    return ballots.rename({"option": "player"}).with_columns(probability=1.0)


def _seats(crowd: pl.DataFrame) -> pl.DataFrame:
    """One row for each member with a say: a stand-in may hold several seats."""
    weights = crowd["weight"].cast(pl.Float64)
    bad = weights.filter(~(weights.is_finite() & (weights >= 0)).fill_null(False))
    if len(bad):
        raise InputError(f"A crowd member's weight cannot be {bad[0]}: give 0 or more.")
    seated = crowd.select(c("participant").cast(pl.String), weight=weights).filter(c("weight") > 0)
    return seated.group_by("participant").agg(c("weight").sort().sum())


def _describe(
    known: Season, outlook: pl.DataFrame, named: pl.Series, spoken: pl.DataFrame, has_outlook: bool
) -> pl.DataFrame:
    """The outlook, with a plain row for each option that only the voters have ``named``."""
    full_names = known.players.select("player", "first_name", "last_name")
    return (
        outlook.join(named.to_frame(), on="player", how="full", coalesce=True)
        .join(full_names, on="player", how="left")
        .join(spoken.group_by("player").len("stated_votes"), on="player", how="left")
        .with_columns(
            pl.coalesce("name", "player"),
            pl.when(has_outlook).then("expected_points"),
            c("fixtures", "chance").fill_null(1),
            c("opponents").fill_null(""),
            c("stated_votes").fill_null(0),
        )
        .sort("player")
    )


def _with_score(players: pl.DataFrame, vote: Tally, source_of_points: str) -> pl.DataFrame:
    """Mixes the vote with expected points, and notes which layer gives the most."""
    appeal = ((c("expected_points") - c("expected_points").max()) / _TEMPERATURE).exp()
    has_points = players["expected_points"].count() > 0
    forecast_weight = (_FORECAST_WEIGHT if has_points else 1.0) if vote.forecast else 0.0
    points_weight = (1 - vote.stated_weight) * (1 - forecast_weight)
    layers = {
        source_of_points: points_weight * (appeal / appeal.sum()).fill_null(0),
        "forecast": forecast_weight * c("silent"),
        "stated": c("stated"),
    }
    basis = pl.concat_list(list(layers.values())).list.arg_max()
    fitness = (c("fixtures") > 0) * (c("chance") / _SLIGHT_DOUBT).clip(0, 1) ** 2
    return players.with_columns(
        score=fitness * pl.sum_horizontal(layers.values()),
        basis=basis.replace_strict(dict(enumerate(layers)), return_dtype=pl.String),
    )


def _with_effective_ownership(
    players: pl.DataFrame, known: Season, market: pl.DataFrame
) -> pl.DataFrame:
    """Ownership plus armbands, in the whole game or, with no market, in the panel."""
    if not known.market.is_empty():
        armbands = market.rename({"share": "armbands"})
        return players.join(armbands, on="player", how="left").with_columns(
            effective_ownership=c("selected_percent") / 100 + c("armbands")
        )
    squads = last_squads(known)
    owners = squads.select(player=c("squad").explode()).group_by("player").len("owners")
    owned = pl.when(len(squads) > 0).then(c("owners").fill_null(0) / len(squads))
    return players.join(owners, on="player", how="left").with_columns(
        effective_ownership=owned + c("panel_share")
    )


def _candidates(players: pl.DataFrame) -> tuple[Candidate, ...]:
    out = c("status").replace_strict(_FLAG_BY_STATUS, default="unavailable")
    flags = pl.concat_list(
        pl.when(c("fixtures") == 0).then(pl.lit("blank")),
        pl.when(c("fixtures") > 1).then(pl.lit("double")),
        pl.when(c("chance") == 0).then(out).when(c("chance") < 1).then(pl.lit("doubtful")),
    )
    rows = (
        players.with_columns(
            # Rounding keeps the arithmetic's last digits, which vary by processor, out of ties.
            c("share", "panel_share", "score", "effective_ownership").round_sig_figs(6),
            c("expected_points").round(3),
            flags=flags.list.drop_nulls(),
            can_play=c("fixtures") * c("chance") > 0,
        )
        .sort(
            ["can_play", "score", "expected_points", "player"],
            descending=[True, True, True, False],
            nulls_last=True,
        )
        .select(*Candidate.__annotations__)
    )
    records = rows.to_dicts()
    for record in records:
        record["flags"] = tuple(record["flags"])
    return tuple(Candidate(**record) for record in records)
