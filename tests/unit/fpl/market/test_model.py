import json
from importlib.resources import files

import pytest

from benchmarks.points_model import deviance, held_out_forecasts, real_seasons
from smartcrowd.errors import MissingInputError
from smartcrowd.fpl.market.model import refit, shipped_model
from tests.unit.fpl.tiny_league import PLAYERS, points, season, snapshot


def priced_season(name, power):
    scores = {player: 1000 * row[5] ** power for player, row in PLAYERS.items()}
    market = snapshot("1", **{player: {"selected_percent": 10} for player in PLAYERS})
    return season(name, market=market, fixtures=[], points=points("1", **scores))


def test_a_fit_recovers_a_planted_effect():
    fit, *_ = json.loads(refit([priced_season("a", 0.7), priced_season("b", 0.7)]))
    assert fit["slopes"]["log_price"] == pytest.approx(0.7, abs=0.01)


def test_a_refit_leaves_each_season_out_in_turn():
    fits = json.loads(refit([priced_season("b", 1.0), priced_season("a", 0.5)]))
    assert [fit["fitted_on"] for fit in fits] == [["a", "b"], ["b"], ["a"]]
    assert [round(fit["slopes"]["log_price"], 1) for fit in fits[1:]] == [1.0, 0.5]


def test_no_season_is_advised_by_a_fit_that_saw_it():
    seen = shipped_model("2031-32").fitted_on
    assert len(seen) > 1
    for name in seen:
        assert set(shipped_model(name).fitted_on) == set(seen) - {name}


def test_fitting_says_what_is_missing():
    with pytest.raises(MissingInputError, match="import market and points"):
        refit([season("a"), season("b")])
    with pytest.raises(MissingInputError, match="two seasons"):
        refit([priced_season("a", 1)])


@pytest.fixture(scope="module")
def seasons(real_data):
    return real_seasons()


def test_the_shipped_coefficients_are_those_of_a_refit(seasons):
    shipped = files("smartcrowd.fpl.market").joinpath("coefficients.json").read_text("utf-8")
    for old, new in zip(json.loads(shipped), json.loads(refit(seasons)), strict=True):
        assert old["slopes"] == pytest.approx(new["slopes"], abs=2e-4)


def test_each_season_left_out_is_forecast_better_than_by_either_rival(seasons):
    for rows in held_out_forecasts(seasons).partition_by("season"):
        rivals = (deviance(rows, "plain"), deviance(rows, "ep_next"))
        assert deviance(rows, "expected_points") < min(rivals)
