import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_score

from smartcrowd.clustering.silhouette import silhouette
from smartcrowd.geometry import METRICS, distance_matrix

LABELS = st.lists(st.integers(0, 5), min_size=3).filter(
    lambda drawn: 1 < len(set(drawn)) < len(drawn)
)


@given(LABELS, st.sampled_from(METRICS))
def test_the_silhouette_agrees_with_scikit_learn(drawn, metric):
    labels = np.unique_inverse(drawn).inverse_indices
    vectors = np.random.default_rng(drawn).normal(size=(len(labels), 3))
    expected = silhouette_score(vectors, labels, metric=metric)
    assert silhouette(distance_matrix(vectors, metric), labels) == pytest.approx(expected, abs=1e-6)


def test_people_who_all_coincide_score_nothing():
    assert silhouette(np.zeros((4, 4)), np.array([0, 0, 1, 1])) == 0
