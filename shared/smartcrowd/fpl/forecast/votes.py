"""The forecast of each member's vote, learnt from the panel's own past."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from smartcrowd.arrays import Floats
from smartcrowd.fpl.forecast.candidates import candidates, features_for
from smartcrowd.fpl.forecast.logit import Choices, fit_logit, log_probabilities, run_lengths
from smartcrowd.fpl.forecast.members import played_rounds
from smartcrowd.fpl.market.outlook import player_outlook
from smartcrowd.season import Season
from smartcrowd.seeds import generator

TRAINING_ROUNDS = 12
TRAINING_MEMBERS = 100
#: Members react to the same news, so a round counts as no more than this many observations.
OBSERVATIONS_PER_ROUND = 20

_FORECAST = pl.Schema({"participant": pl.String, "player": pl.String, "probability": pl.Float64})


def forecast_votes(known: Season, round_id: str, outlook: pl.DataFrame) -> pl.DataFrame:
    """Sorted rows of participant, player and probability, for everyone with an earlier pick.

    Each member's probabilities sum to 1. ``outlook`` is the round's `player_outlook`; if it is
    empty, the forecast rests on squads and habits alone.
    """
    known = known.before(round_id)
    if known.picks.is_empty():
        return _FORECAST.to_frame()
    rows = candidates(known, outlook)
    with threadpool_limits(1):  # Threads would change the rounding.
        utilities = rows.select(*features_for(outlook)).to_numpy() @ _coefficients(known, outlook)
    probabilities = np.exp(log_probabilities(utilities, run_lengths(rows["participant"])))
    return rows.select("participant", "player", probability=probabilities)


def _coefficients(known: Season, outlook: pl.DataFrame) -> Floats:
    features = features_for(outlook)
    mean = np.array([feature.mean for feature in features.values()])
    spread = np.array([feature.spread for feature in features.values()])
    lessons = list(_lessons(known, outlook))
    if not lessons:
        return mean
    return fit_logit(Choices.of(pl.concat(lessons), list(features)), mean, spread)


def _lessons(known: Season, outlook: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Each recent round's candidates as they looked at its deadline, and which were chosen."""
    rounds = played_rounds(known).tail(TRAINING_ROUNDS).to_list()
    known = _with_sample_of_members(known, rounds)
    for past in rounds:
        then = known.before(past)
        if then.picks.is_empty():
            continue
        outlook_then = outlook if outlook.is_empty() else player_outlook(then, past)
        # Before the first snapshot, habits would take the credit for what the market explains.
        if features_for(outlook_then).keys() != features_for(outlook).keys():
            continue
        picks = known.picks.filter(round=past).select("participant", "option")
        yield (
            candidates(then, outlook_then)
            .join(picks, on="participant", maintain_order="left")
            .with_columns(
                choice=pl.struct("participant", round=pl.lit(past)),
                chosen=pl.col("player") == pl.col("option"),
                weight=1 / (1 + len(picks) / OBSERVATIONS_PER_ROUND),
            )
        )


def _with_sample_of_members(known: Season, rounds: list[str]) -> Season:
    """Keeps a few of those who played in ``rounds``: more would cost time and teach little."""
    members = known.picks.filter(pl.col("round").is_in(rounds))["participant"].unique().sort()
    sample = members.gather(generator(0, "forecast").permutation(len(members))[:TRAINING_MEMBERS])
    return replace(known, picks=known.picks.filter(pl.col("participant").is_in(sample.to_list())))
