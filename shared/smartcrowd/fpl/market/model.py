"""The points model: a Poisson regression on each player's evidence, fitted on whole seasons."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats
from smartcrowd.errors import MissingInputError
from smartcrowd.fpl.market.evidence import player_evidence
from smartcrowd.season import Season

c = pl.col
FEATURES = {
    "price": c("price").log(),
    "ownership": (c("selected_percent") + 0.1).log(),
    "recent_minutes": c("recent_minutes"),
    "at_home": c("at_home"),
    "opponent_defence": c("opponent_defence"),
    "opponent_attack": c("opponent_attack"),
}
_RIDGE = 1.0
_NEWTON_STEPS = 12


@dataclass(frozen=True)
class PointsModel:
    """Log points a match. A feature that is missing counts as its mean."""

    fitted_on: list[str]
    intercept: float
    means: dict[str, float]
    slopes: dict[str, float]

    def predict(self, evidence: pl.DataFrame) -> Floats:
        """Expected points in the round, with shape (players,)."""
        means, slopes = (
            np.array([of[name] for name in FEATURES]) for of in (self.means, self.slopes)
        )
        centred = np.nan_to_num(evidence.select(**FEATURES).to_numpy() - means)
        points: Floats = _exposure(evidence) * np.exp(self.intercept + centred @ slopes)
        return points


def shipped_model(season: str) -> PointsModel:
    """The shipped fit that saw the most seasons without seeing this one."""
    unseen = (model for model in _shipped_models() if season not in model.fitted_on)
    return max(unseen, key=lambda model: len(model.fitted_on))


def fit_points_model(seasons: Sequence[Season]) -> PointsModel:
    return _fit({season.name: examples(season) for season in seasons})


def refit(seasons: list[Season]) -> str:
    """The text of ``coefficients.json``: a fit on all the seasons, and one without each."""
    rows = {season.name: examples(season) for season in seasons}
    fits = [_fit({n: r for n, r in rows.items() if n != out}) for out in [None, *sorted(rows)]]
    return json.dumps([asdict(fit) for fit in fits], indent=1) + "\n"


def examples(season: Season) -> pl.DataFrame:
    """The evidence at each deadline that had its own snapshot, beside the points that followed."""
    rounds = sorted(set(season.market["round"]) & set(season.points["round"]))
    if not rounds:
        raise MissingInputError("Import market and points.")
    evidence = pl.concat(
        player_evidence(season.before(round_id), round_id).with_columns(round=pl.lit(round_id))
        for round_id in rounds
    )
    outcomes = season.points.select("round", "points", player="option")
    return evidence.join(
        outcomes, on=["round", "player"], how="left", maintain_order="left"
    ).with_columns(c("points").fill_null(0))


def _exposure(evidence: pl.DataFrame) -> Floats:
    return (evidence["fixtures"] * evidence["chance"]).to_numpy()


def _fit(seasons: dict[str, pl.DataFrame]) -> PointsModel:
    rows = pl.concat(seasons[name] for name in sorted(seasons))
    rows = rows.filter(_exposure(rows) > 0, c("selected_percent") >= 1)
    features = rows.select(**FEATURES).to_numpy()
    means = np.nanmean(features, axis=0)
    design = np.column_stack([np.ones(len(rows)), np.nan_to_num(features - means)])
    points, exposure = rows["points"].clip(0).to_numpy(), _exposure(rows)
    fit = np.zeros(design.shape[1])
    fit[0] = np.log(points.sum() / exposure.sum())
    for _ in range(_NEWTON_STEPS):
        expected = exposure * np.exp(design @ fit)
        slope = design.T @ (points - expected) - _RIDGE * fit
        fit += np.linalg.solve((design.T * expected) @ design + _RIDGE * np.eye(len(fit)), slope)
    intercept, *slopes = fit.round(5).tolist()
    return PointsModel(
        sorted(seasons),
        intercept,
        dict(zip(FEATURES, means.round(5).tolist(), strict=True)),
        dict(zip(FEATURES, slopes, strict=True)),
    )


@cache
def _shipped_models() -> list[PointsModel]:
    text = files("smartcrowd.fpl.market").joinpath("coefficients.json").read_text("utf-8")
    return [PointsModel(**fit) for fit in json.loads(text)]
