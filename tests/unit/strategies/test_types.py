import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from smartcrowd.errors import InputError
from smartcrowd.strategies.types import participant_types

both_typings = pytest.mark.parametrize("typing", ["default", "paper"])


def counts_of(posts, **uses):
    return pl.DataFrame(
        {"participant": [f"p{i}" for i in range(len(posts))], "posts": posts} | uses
    )


def types_of(posts, typing="default", **uses):
    return participant_types(counts_of(posts, **uses), typing=typing)["type"].to_list()


@both_typings
def test_planted_types_are_recovered_however_much_people_write(typing):
    rng = np.random.default_rng(0)
    planted = np.repeat(["popular", "differential", "both", "neither"], 100)
    posts = 100 + rng.lognormal(4, 1, len(planted)).astype(int)
    uses = {
        name: rng.binomial(posts, np.where(np.isin(planted, [name, "both"]), 0.3, 0.02))
        for name in ("popular", "differential")
    }
    assert np.mean(planted == types_of(posts, typing, **uses)) > 0.95


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 30)), min_size=1, max_size=8))
def test_the_default_is_a_one_sided_binomial_test_against_the_pooled_rate(people):
    uses = [used for used, _ in people]
    posts = [used + unused for used, unused in people]
    rate = sum(uses) / sum(posts)
    expected = [
        "bold" if binomtest(k, n, rate, alternative="greater").pvalue <= 0.05 else "neither"
        for k, n in zip(uses, posts, strict=True)
    ]
    assert types_of(posts, bold=uses) == expected


def test_the_default_needs_evidence_and_not_only_a_high_share():
    assert types_of([2, 200, 1000], bold=[1, 100, 50]) == ["neither", "bold", "neither"]


def test_the_paper_needs_a_lone_strategy_to_stand_out_from_the_other():
    # The first person's percentiles are 59 and 56, and the second's are 59 and 6.
    types = types_of([100] * 4, "paper", a=[24, 24, 0, 36], b=[22, 0, 22, 36])
    assert types[:2] == ["neither", "a"]


@both_typings
def test_any_two_of_three_strategies_make_both(typing):
    types = types_of([100] * 4, typing, a=[50, 0, 0, 0], b=[0, 50, 0, 0], c=[0, 50, 50, 0])
    assert types == ["a", "both", "c", "neither"]


@both_typings
def test_nobody_is_typed_without_posts_or_without_differences(typing):
    assert types_of([0, 10, 10, 10], typing, a=[0, 1, 1, 1], b=[0] * 4) == ["neither"] * 4
    assert types_of([0], typing, a=[0]) == ["neither"]
    assert participant_types(counts_of([1], a=[1]).clear(), typing=typing)["type"].is_empty()


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        (counts_of([3]), "a column of counts for each strategy"),
        (counts_of([3], a=[1]).drop("posts"), "need participant, posts"),
        (counts_of([3], both=[1]), "cannot be called 'both'"),
        (counts_of([3], a=[4]), "'p0' has 4 a posts out of 3"),
        (counts_of([3, 3], a=[1, None]), "'p1' has None a posts"),
    ],
)
def test_bad_counts_are_refused(counts, message):
    with pytest.raises(InputError, match=message):
        participant_types(counts)
