"""How strong each club is, and so how kind each fixture.

The game's own difficulty ratings are rewritten as the season goes, so they would leak into a
replay. Strength starts from what a club's players cost, and moves with its results.
"""

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats

# All in log goals a match.
_USUAL_GOALS = 0.3
_HOME_ADVANTAGE = 0.1
_PER_DEVIATION_OF_PRICE = 0.18
_SPREAD_AT_ONE_PRICE = 0.15

_HALF_LIFE_IN_MATCHES = 250  # Of the whole league: about two thirds of a season.
_FIRST_TEAM = 14
_NEWTON_STEPS = 5


def club_strengths(snapshot: pl.DataFrame, fixtures: pl.DataFrame) -> pl.DataFrame:
    """Each club's ``attack`` and ``defence``: log goals scored, and spared, beyond the average.

    A Poisson model of the scores (Maher 1982), with a normal prior around the squad's price.
    """
    clubs = pl.concat([fixtures["home"], fixtures["away"]]).unique().sort().to_frame("club")
    prices = snapshot.group_by("club").agg(pl.col("price").top_k(_FIRST_TEAM).sort().log().mean())
    price = pl.col("price")
    deviations = clubs.join(prices, on="club", how="left", maintain_order="left").select(
        ((price - price.mean()) / (price.std() + 1e-9)).fill_nan(0).fill_null(0)
    )
    prior = np.tile(_PER_DEVIATION_OF_PRICE * deviations["price"].to_numpy(), 2)
    results = fixtures.drop_nulls(["home_goals", "away_goals"]).sort("kickoff", "fixture")
    attack, defence = np.split(_update(prior, results, clubs["club"]), 2)
    return clubs.with_columns(attack=attack, defence=defence)


def _update(prior: Floats, results: pl.DataFrame, clubs: pl.Series) -> Floats:
    """The most probable attacks and then defences, with shape (2 * clubs,)."""
    home, away = (
        np.eye(len(clubs))[clubs.search_sorted(results[side]).to_numpy()]
        for side in ("home", "away")
    )
    design = np.block([[home, -away], [away, -home]])
    goals = np.concatenate([results["home_goals"], results["away_goals"]])
    offset = _USUAL_GOALS + np.repeat([_HOME_ADVANTAGE, -_HOME_ADVANTAGE], len(results))
    weight = np.tile(0.5 ** (np.arange(len(results))[::-1] / _HALF_LIFE_IN_MATCHES), 2)
    precision = np.eye(len(prior)) / _SPREAD_AT_ONE_PRICE**2
    strength = prior
    for _ in range(_NEWTON_STEPS):
        expected = np.exp(offset + design @ strength)
        slope = design.T @ (weight * (goals - expected)) - precision @ (strength - prior)
        curvature = (design.T * weight * expected) @ design + precision
        strength = strength + np.linalg.solve(curvature, slope)
    return strength
