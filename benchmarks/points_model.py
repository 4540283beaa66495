"""Expected points against the game's `ep_next` and a plain Poisson regression.

Each season is forecast by fits that left it out: the shipped one, and a regression fitted here. The
regression gets the same exposure, and the game's end-of-season difficulty ratings, which leak.
"""

import numpy as np
import polars as pl
from sklearn.linear_model import PoissonRegressor
from sklearn.metrics import mean_poisson_deviance
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.data import DATA, load_season
from smartcrowd.arrays import Floats
from smartcrowd.fpl.market.outlook import player_outlook
from smartcrowd.scoring.intervals import paired_interval
from smartcrowd.season import Season

OWNED_BY = 5
#: Deviance is infinite at a forecast of nought, so every forecast is raised to this.
FLOOR = 0.1

c = pl.col
PLAIN_COLUMNS = [
    c("price", "selected_percent", "form", "points_per_game", "ep_next", "at_home", "difficulty"),
    c("transfers_in", "transfers_out").log1p(),
    c("season_minutes", "ict_index") / c("season_minutes").max().over("season", "round"),
    *((c("position") == name).cast(pl.Float64).alias(name) for name in ("GK", "DEF", "FWD")),
]


def real_seasons() -> list[Season]:
    return [load_season(f"seasons/{path.name}") for path in sorted(DATA.glob("seasons/*"))]


def held_out_forecasts(seasons: list[Season]) -> pl.DataFrame:
    """Players owned by 5% or more at each deadline, with their points and the three forecasts."""
    rows = pl.concat(map(_outlooks, seasons))
    rows = rows.filter(c("selected_percent") >= OWNED_BY, c("fixtures") > 0)
    return rows.with_columns(plain=_plain_forecasts(rows))


def deviance(rows: pl.DataFrame, forecast: str) -> float:
    return float(mean_poisson_deviance(rows["points"], rows[forecast].clip(FLOOR)))


def _outlooks(season: Season) -> pl.DataFrame:
    weeks = [player_outlook(season.before(name), name) for name in season.rounds["round"]]
    difficulty = pl.concat(
        season.fixtures.select("round", club=side, difficulty=f"{side}_difficulty")
        for side in ("home", "away")
    )
    outcomes = season.points.select("round", player="option", points=c("points").clip(0))
    return (
        pl.concat(weeks)
        .filter("fresh")
        .join(outcomes, on=["round", "player"], how="left")
        .join(difficulty.group_by("round", "club").mean(), on=["round", "club"], how="left")
        .with_columns(c("points").fill_null(0), season=pl.lit(season.name))
        .sort("round", "player")
    )


def _plain_forecasts(rows: pl.DataFrame) -> Floats:
    columns = rows.select(PLAIN_COLUMNS).fill_null(strategy="mean").to_numpy()
    points, exposure = rows["points"].to_numpy(), (rows["fixtures"] * rows["chance"]).to_numpy()
    forecasts = np.zeros(len(rows))
    for name in rows["season"].unique():
        out = (rows["season"] == name).to_numpy()
        fit = ~out & (exposure > 0)
        plain = make_pipeline(StandardScaler(), PoissonRegressor(alpha=1e-3)).fit(
            columns[fit], points[fit] / exposure[fit], poissonregressor__sample_weight=exposure[fit]
        )
        forecasts[out] = exposure[out] * plain.predict(columns[out])
    return forecasts


def main() -> None:
    rows = held_out_forecasts(real_seasons())
    print("Mean Poisson deviance (lower is better)\nseason     rows   model   plain  ep_next")
    for (name,), part in [*rows.group_by("season", maintain_order=True), (("all",), rows)]:
        figures = (f"{deviance(part, of):7.3f}" for of in ("expected_points", "plain", "ep_next"))
        print(f"{name:8} {len(part):6}", *figures)
    weeks = rows.partition_by("season", "round")
    for rival in ("plain", "ep_next"):
        gains = np.array([deviance(w, rival) - deviance(w, "expected_points") for w in weeks])
        gain = paired_interval(gains, np.random.default_rng(0))
        print(f"Gain a week over {rival}: {gain.difference:.3f} [{gain.low:.3f}, {gain.high:.3f}]")


if __name__ == "__main__":
    main()
