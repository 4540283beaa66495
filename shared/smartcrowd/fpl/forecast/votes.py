"""The forecast of each member's vote, learnt from the panel's own past."""

from dataclasses import replace

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats
from smartcrowd.fpl.forecast.candidates import FEATURES, candidates
from smartcrowd.fpl.forecast.favourite import market_vote
from smartcrowd.fpl.forecast.logit import Choices, fit_logit, log_probabilities, run_lengths
from smartcrowd.fpl.market.outlook import player_outlook
from smartcrowd.season import Season
from smartcrowd.seeds import generator

__all__ = ["forecast_votes", "market_vote"]

TRAINING_ROUNDS = 16
TRAINING_MEMBERS = 200
#: Members react to the same news, so a round counts as no more than this many observations.
OBSERVATIONS_PER_ROUND = 20


def forecast_votes(known: Season, round_id: str, outlook: pl.DataFrame) -> pl.DataFrame:
    """Rows of participant, player and probability, for everyone with an earlier pick."""
    if known.picks.is_empty():
        return pl.DataFrame(
            schema={"participant": pl.String, "player": pl.String, "probability": pl.Float64}
        )
    rows = candidates(known, outlook)
    utilities = rows.select(*FEATURES).to_numpy() @ _learn(known, round_id)
    probabilities = np.exp(log_probabilities(utilities, run_lengths(rows["participant"])))
    return rows.select("participant", "player", probability=probabilities)


def _learn(known: Season, round_id: str) -> Floats:
    mean = np.array([feature.mean for feature in FEATURES.values()])
    spread = np.array([feature.spread for feature in FEATURES.values()])
    members = known.picks["participant"].unique().sort()
    sample = members.gather(generator(0, "forecast").permutation(len(members))[:TRAINING_MEMBERS])
    known = replace(known, picks=known.picks.filter(pl.col("participant").is_in(sample.to_list())))
    played = known.rounds.join(known.picks, on="round", how="semi", maintain_order="left")["round"]
    lessons = []
    for past in played[1:].tail(TRAINING_ROUNDS):
        then = known.before(past)
        picks = known.picks.filter(round=past).select("participant", "option")
        lessons.append(
            candidates(then, player_outlook(then, past))
            .join(picks, on="participant", maintain_order="left")
            .with_columns(
                choice=pl.struct("participant", round=pl.lit(past)),
                chosen=pl.col("player") == pl.col("option"),
                weight=1 / (1 + len(picks) / OBSERVATIONS_PER_ROUND),
            )
        )
    if not lessons:
        return mean
    return fit_logit(Choices.of(pl.concat(lessons), list(FEATURES)), mean, spread)
