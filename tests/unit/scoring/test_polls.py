import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.scoring.polls import Estimate


def estimates(values, truth, measure="absolute error", pool="mean"):
    return Estimate("1", np.arange(len(values)), np.array(values, float), measure, truth, pool)


@pytest.mark.parametrize(("pool", "expected"), [("mean", 0.4**2), ("median", 0.2**2)])
def test_probabilities_are_pooled_and_then_given_a_brier_score(pool, expected):
    poll = estimates([0.1, 0.8, 0.9], 1, "Brier score", pool)
    assert poll.score(np.array([[0, 1, 2]])) == pytest.approx([expected])


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(1, 4)), min_size=1, max_size=8))
def test_a_weighted_median_is_the_median_of_repeated_estimates(pairs):
    values, weights = np.array(pairs).T
    score = estimates(values, 0, pool="median").score(np.arange(len(values))[None], weights / 7)
    assert score == pytest.approx([np.median(np.repeat(values, weights))])


def test_a_contribution_is_the_error_added_by_leaving_someone_out():
    assert estimates([10, 20, 60], 20).contributions == pytest.approx([10, 5, -5])


def test_a_smaller_error_is_an_edge():
    assert estimates([10, 30], 10).edges.tolist() == [10, -10]
