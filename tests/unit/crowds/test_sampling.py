from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.crowds.sampling import draw, draw_across


def test_every_ordered_crowd_is_equally_likely():
    crowds = draw(np.array([3, 5, 7, 9]), 3, 24_000, np.random.default_rng(0))
    counts = Counter(map(tuple, crowds.tolist()))
    assert all(len(set(crowd)) == 3 for crowd in counts)
    assert list(counts.values()) == pytest.approx([1000] * 24, rel=0.12)


@given(st.lists(st.integers(1, 6), min_size=1, max_size=6), st.data())
def test_groups_share_the_seats_as_evenly_as_their_sizes_allow(lengths, data):
    size = data.draw(st.integers(1, sum(lengths)))
    labels = np.repeat(np.arange(len(lengths)), lengths)
    groups = [np.flatnonzero(labels == label) for label in range(len(lengths))]
    for crowd in draw_across(groups, size, 5, np.random.default_rng(0)):
        seats = np.bincount(labels[crowd], minlength=len(lengths))
        assert len(set(crowd)) == len(crowd) == size
        assert (seats[seats < lengths] >= seats.max() - 1).all()
