import numpy as np
import polars as pl
import pytest

from smartcrowd.fpl.forecast.logit import Choices, fit_logit, log_probabilities


def coin_tosses(heads, tails, weight=1.0):
    """Choices between two rows, of which only the first has the feature."""
    outcomes = [[True, False]] * heads + [[False, True]] * tails
    count = len(outcomes)
    return Choices(
        np.tile([[1.0], [0.0]], (count, 1)),
        np.array(outcomes).ravel(),
        np.full(count, 2),
        np.full(count, weight),
    )


def test_each_choice_has_its_own_softmax_even_at_extreme_utilities():
    logs = log_probabilities(np.array([0, np.log(3), 5000, 5000, -5000]), np.array([2, 2, 1]))
    assert np.exp(logs) == pytest.approx([0.25, 0.75, 0.5, 0.5, 1])


@pytest.mark.parametrize("start", [0.0, 12.0])
def test_a_flat_prior_gives_the_observed_log_odds_from_any_start(start):
    fit = fit_logit(coin_tosses(300, 100), np.array([start]), np.array([100.0]))
    assert fit == pytest.approx([np.log(3)], abs=0.01)


def test_lighter_choices_leave_more_to_the_prior():
    light, heavy = (
        fit_logit(coin_tosses(30, 0, weight), np.zeros(1), np.ones(1))[0] for weight in (0.01, 1)
    )
    assert 0 < light < 0.2 < 2 < heavy < 4


def test_planted_coefficients_are_recovered():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(4000, 5, 2))
    utilities = features @ [1.5, -0.5] + rng.gumbel(size=(4000, 5))
    chosen = utilities == utilities.max(axis=1, keepdims=True)
    choices = Choices(features.reshape(-1, 2), chosen.ravel(), np.full(4000, 5), np.ones(4000))
    assert fit_logit(choices, np.zeros(2), np.ones(2)) == pytest.approx([1.5, -0.5], abs=0.07)


def test_choices_made_outside_their_rows_leave_the_prior_as_it_was():
    rows = pl.DataFrame({"choice": [1, 1], "chosen": False, "weight": 1.0, "x": [1.0, 0.0]})
    assert fit_logit(Choices.of(rows, ["x"]), np.array([0.7]), np.ones(1)) == [0.7]
