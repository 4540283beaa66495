"""The points model: a Poisson regression on each player's evidence, fitted on whole seasons."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats
from smartcrowd.errors import MissingInputError
from smartcrowd.fpl.market.evidence import player_evidence
from smartcrowd.fpl.market.features import FEATURES, feature_matrix
from smartcrowd.season import Season

#: Players owned by fewer than this percentage are nobody's captain, and are not fitted on.
_LEAST_OWNED = 1.0
_RIDGE = 10.0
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
        centred = np.nan_to_num(feature_matrix(evidence) - means)
        points: Floats = _exposure(evidence) * np.exp(self.intercept + centred @ slopes)
        return points


def shipped_model(season: str) -> PointsModel:
    """The shipped fit that saw the most seasons without seeing this one."""
    unseen = (model for model in _shipped_models() if season not in model.fitted_on)
    return max(unseen, key=lambda model: len(model.fitted_on))


def refit(seasons: list[Season]) -> str:
    """The text of ``coefficients.json``: a fit on all the seasons, and one without each."""
    if len({season.name for season in seasons}) < 2:
        raise MissingInputError(
            "A refit needs two seasons or more, since each is advised by a fit that left it out."
        )
    examples = pl.concat(map(_season_examples, sorted(seasons, key=lambda one: one.name)))
    left_out = examples["season"].unique().sort()
    fits = [_fit(examples), *(_fit(examples.filter(pl.col("season") != n)) for n in left_out)]
    return json.dumps([asdict(fit) for fit in fits], indent=1) + "\n"


def _exposure(evidence: pl.DataFrame) -> Floats:
    """The number of matches for which each player can be expected to be available."""
    return (evidence["fixtures"] * evidence["chance"]).to_numpy()


def _season_examples(season: Season) -> pl.DataFrame:
    """The features at each deadline, beside the points that followed."""
    weeks = []
    for round_id in season.rounds.join(season.points, on="round", how="semi")["round"].sort():
        evidence = player_evidence(season.before(round_id), round_id)
        outcomes = season.points.filter(round=round_id).select("points", player="option")
        weeks.append(
            evidence.join(outcomes, on="player", how="left", maintain_order="left")
            .select("fresh", "selected_percent", pl.col("points").fill_null(0))
            .hstack(pl.DataFrame(feature_matrix(evidence), schema=list(FEATURES), orient="row"))
            .with_columns(season=pl.lit(season.name), exposure=_exposure(evidence))
            .filter("fresh", pl.col("exposure") > 0, pl.col("selected_percent") >= _LEAST_OWNED)
        )
    if not any(map(len, weeks)):
        raise MissingInputError(
            f"Season {season.name!r} has no round with both points and a market snapshot from "
            "before its deadline: import market and points."
        )
    return pl.concat(weeks)


def _fit(examples: pl.DataFrame) -> PointsModel:
    features = examples.select(*FEATURES).fill_nan(None)
    means = features.mean().fill_null(0).to_numpy()[0]
    design = np.column_stack([np.ones(len(examples)), np.nan_to_num(features.to_numpy() - means)])
    # Widely owned players count for more, since captains are chosen among them.
    weight = np.sqrt(examples["selected_percent"].to_numpy() / 5)
    points = weight * examples["points"].clip(0).to_numpy()
    exposure = weight * examples["exposure"].to_numpy()
    fit = np.zeros(design.shape[1])
    fit[0] = np.log((points.sum() + 1) / exposure.sum())
    ridge = np.diag([0.0] + [_RIDGE] * len(FEATURES))
    for _ in range(_NEWTON_STEPS):
        expected = exposure * np.exp(design @ fit)
        gradient = design.T @ (points - expected) - ridge @ fit
        fit += np.linalg.solve((design.T * expected) @ design + ridge, gradient)
    intercept, *slopes = fit.round(4).tolist()
    return PointsModel(
        examples["season"].unique().sort().to_list(),
        intercept,
        dict(zip(FEATURES, means.round(4).tolist(), strict=True)),
        dict(zip(FEATURES, slopes, strict=True)),
    )


@cache
def _shipped_models() -> list[PointsModel]:
    text = files("smartcrowd.fpl.market").joinpath("coefficients.json").read_text("utf-8")
    return [PointsModel(**fit) for fit in json.loads(text)]
