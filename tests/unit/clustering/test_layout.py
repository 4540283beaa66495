import numpy as np
import pytest

from smartcrowd.clustering.layout import map_positions
from smartcrowd.geometry import distance_matrix


def test_groups_stay_apart_on_the_map_despite_an_outlier(planted):
    vectors, groups = planted(40, 30, 20)
    vectors[0] *= 30
    positions = map_positions(vectors)
    apart = distance_matrix(positions[1:], "euclidean")
    together = groups[1:, None] == groups[1:]
    assert np.abs(positions).max() == 1
    assert apart[together].max() < 0.5 < apart[~together].min()


def test_the_map_does_not_depend_on_the_order_of_people(planted):
    vectors, _ = planted(10, 8, 6)
    assert map_positions(vectors[::-1])[::-1] == pytest.approx(map_positions(vectors), abs=1e-5)


@pytest.mark.parametrize("shape", [(0, 3), (1, 3), (4, 3), (4, 1)])
def test_people_who_cannot_be_told_apart_stand_in_the_middle(shape):
    assert map_positions(np.ones(shape)).tolist() == [[0, 0]] * shape[0]
