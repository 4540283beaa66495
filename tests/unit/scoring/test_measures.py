from itertools import permutations, product
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.scoring.measures import beats_share, judgment_diversity, win_chances
from smartcrowd.scoring.panel import Panel
from tests.unit.panels import season_of

scores = st.lists(st.integers(0, 5).map(float), min_size=2, max_size=9)


@given(scores, scores)
def test_win_chances_count_every_pair(ours, theirs):
    pairs = list(product(ours, theirs))
    expected = fmean(a > b for a, b in pairs), fmean(a == b for a, b in pairs)
    assert win_chances(np.array(ours), np.array(theirs)) == pytest.approx(expected)


@given(scores)
def test_judgment_diversity_is_the_mean_gap_between_members(members):
    expected = fmean(abs(a - b) for a, b in permutations(members, 2))
    assert judgment_diversity(np.array([members])) == pytest.approx([expected])


def test_each_individual_is_compared_on_their_own_rounds():
    # The first person averages more than the crowd, but only by sitting out the hard round.
    polls = Panel.of(season_of([[0, 1], [-1, 0]], [[10, 11], [0, 0]])).polls
    assert beats_share(np.array([11.0, 0.0]), polls, people=2) == 0.5
