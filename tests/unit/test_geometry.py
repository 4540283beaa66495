import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist

from smartcrowd import geometry
from smartcrowd.geometry import METRICS, Spread, distance_matrix, distances


@given(st.integers(1, 9), st.integers(1, 9), st.integers(1, 6), st.sampled_from(METRICS))
def test_distances_agree_with_scipy(rows, columns, width, metric):
    rng = np.random.default_rng([rows, columns, width])
    left, right = rng.normal(size=(rows, width)), rng.normal(size=(columns, width))
    assert distances(left, right, metric) == pytest.approx(cdist(left, right, metric), abs=1e-6)


def test_close_vectors_far_from_zero_keep_their_precision():
    vectors = (100 + np.random.default_rng(0).normal(size=(8, 50)) / 100).astype(np.float32)
    assert distance_matrix(vectors, "euclidean") == pytest.approx(cdist(vectors, vectors), rel=1e-4)


def test_a_zero_vector_is_at_right_angles_to_everyone_else():
    assert distance_matrix(np.array([[0.0, 0], [3, 4]]), "cosine").tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("matrix_limit", [100, 0])
def test_spread_is_the_mean_distance_with_or_without_a_matrix(metric, matrix_limit, monkeypatch):
    monkeypatch.setattr(geometry, "MATRIX_LIMIT", matrix_limit)
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(30, 5))
    crowds = np.array([rng.choice(30, 4, replace=False) for _ in range(9)])
    expected = [pdist(vectors[crowd], metric).mean() for crowd in crowds]
    assert Spread(vectors, metric)(crowds) == pytest.approx(expected)


def test_spread_takes_seats_in_a_narrow_integer_type():
    vectors = np.random.default_rng(0).normal(size=(300, 2))
    crowds = np.array([[298, 299]], np.int16)
    assert Spread(vectors, "euclidean")(crowds) == pytest.approx(pdist(vectors[298:]))


def test_a_crowd_of_one_has_no_spread():
    assert Spread(np.eye(3), "cosine")(np.array([[0], [2]])).tolist() == [0, 0]
