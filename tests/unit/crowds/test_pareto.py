from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from smartcrowd.crowds.known import Known
from smartcrowd.crowds.pareto import knee, pareto_front, smartcrowd
from smartcrowd.crowds.profiles import Profiles
from tests.unit.panels import checkpoint_of, names


def undominated(points):
    return [
        row
        for row, (x, y) in enumerate(points)
        if not any(a >= x and b >= y and (a, b) != (x, y) for a, b in points)
    ]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=30))
def test_the_front_agrees_with_brute_force(points):
    assert pareto_front(np.array(points, float)).tolist() == undominated(points)


def test_the_knee_is_the_bulge_whatever_the_units():
    front = np.array([[0, 1], [0.3, 0.95], [0.9, 0.9], [1, 0]])
    assert knee(front) == knee(front * [1000, 0.01]) == 2


def test_algorithm_1_finds_the_true_front_of_a_small_panel():
    groups = np.repeat([0, 1, 2], 3)
    profiles = Profiles.of(checkpoint_of(groups), names(9))
    possible = list(product(*np.arange(9).reshape(3, 3)))
    spreads = [
        tuple(pdist(profiles.vectors[list(crowd)], by).mean() for by in ("cosine", "euclidean"))
        for crowd in possible
    ]
    known = Known(names(9), np.arange(9), profiles=profiles)
    chosen = smartcrowd(known, 3, np.random.default_rng(0)).members
    assert len(chosen) == 250
    assert set(map(tuple, chosen)) == {possible[row] for row in undominated(spreads)}
