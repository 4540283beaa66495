import numpy as np
import pytest

from smartcrowd.scoring.significance import ALPHA, detectable_effect, holm, rounds_p_value


def test_holm_steps_down_and_keeps_the_order():
    adjusted = holm({"a": 0.04, "b": 0.01, "c": 0.03, "d": 0.9})
    assert adjusted == pytest.approx({"b": 0.04, "c": 0.09, "a": 0.09, "d": 0.9})


def test_the_p_value_is_students():
    # t = 2.262 with nine degrees of freedom is the two-sided 5% point.
    differences = np.tile([-3.0, 3.0], 5) + 2.262
    assert rounds_p_value(differences) == pytest.approx(0.05, abs=1e-4)


def test_three_identical_wins_prove_nothing():
    assert rounds_p_value(np.ones(3)) == 0.25


def test_the_detectable_effect_is_found_four_times_in_five():
    noise = np.random.default_rng(0).normal(size=(600, 38))
    effect = np.mean([detectable_effect(season, comparisons=10) for season in noise])
    found = [rounds_p_value(season + effect) <= ALPHA / 10 for season in noise]
    assert np.mean(found) == pytest.approx(0.8, abs=0.05)
