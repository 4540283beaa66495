from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.scoring.voting import wisdom_scores


def tied_points(votes, points, weights=None):
    tally = Counter()
    for seat, vote in enumerate(votes):
        tally[vote] += 1 if weights is None else weights[seat]
    return [points[option] for option, count in tally.items() if count == max(tally.values())]


@given(
    seed=st.integers(0, 1000),
    crowds=st.sampled_from([1, 7, 500]),
    size=st.integers(1, 12),
    options=st.sampled_from([1, 2, 5, 40, 300]),
    herding=st.sampled_from([0, 1, 3]),
    weighted=st.booleans(),
)
def test_voting_agrees_with_counting_by_hand(seed, crowds, size, options, herding, weighted):
    rng = np.random.default_rng(seed)
    appeal = rng.permutation(np.arange(1.0, options + 1) ** -herding)
    votes = rng.choice(options, (crowds, size), p=appeal / appeal.sum())
    points = rng.normal(size=options)
    weights = rng.integers(1, 4, size) if weighted else None
    tied = [tied_points(crowd, points, weights) for crowd in votes.tolist()]
    votes, shares = votes.astype(np.min_scalar_type(options)), weights / 10 if weighted else None

    assert wisdom_scores(votes, points, weights=shares) == pytest.approx(list(map(fmean, tied)))
    tossed = wisdom_scores(votes, points, weights=shares, coin=rng)
    assert all(score in winners for score, winners in zip(tossed, tied, strict=True))


def test_a_count_above_255_does_not_wrap_round():
    votes = np.tile(np.repeat([0, 1], [260, 40]).astype(np.uint8), (500, 1))
    assert set(wisdom_scores(votes, np.array([3.0, 9.0]))) == {3.0}


def test_the_coin_is_fair():
    votes = np.tile([0, 0, 1, 1, 2], (4000, 1))
    scores = wisdom_scores(votes, np.array([0.0, 1.0, 50.0]), coin=np.random.default_rng(0))
    assert scores.mean() == pytest.approx(0.5, abs=0.03)
