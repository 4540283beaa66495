import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_ind

from smartcrowd.backtest.results import Comparison
from smartcrowd.backtest.trial import Trial
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast, papers_p_value
from smartcrowd.study.material import Played
from tests.unit.panels import QUICK, checkpoint_of, noisy_season

TRIAL = Trial.of(noisy_season(), [checkpoint_of(np.arange(30) % 3)], QUICK)


@given(st.integers(2, 30), st.integers(2, 30))
def test_the_papers_test_is_students(ours, theirs):
    rng = np.random.default_rng([ours, theirs])
    samples = rng.normal(size=ours), rng.normal(0.5, 2, theirs)
    assert papers_p_value(*samples) == pytest.approx(ttest_ind(*samples).pvalue)


@pytest.mark.parametrize(("ours", "theirs"), [([1], [1, 2, 3]), ([1, 1], [2, 2])])
def test_the_papers_test_needs_crowds_that_vary(ours, theirs):
    assert papers_p_value(np.array(ours, float), np.array(theirs, float)) is None


def test_swapping_a_pair_mirrors_its_contrast():
    one, other = (Played.of(name, TRIAL) for name in ("smartcrowd", "max-cosine"))
    ahead, behind = contrast({"a": Pair(one, other), "b": Pair(other, one)}).values()
    assert ahead.comparison.low == pytest.approx(-behind.comparison.high)
    assert ahead.shuffle_p == behind.shuffle_p
    assert ahead.p_win + behind.p_win + ahead.p_tie == pytest.approx(1)


@pytest.mark.parametrize(("rival", "is_shuffled"), [("random", True), ("expert-top-10", False)])
def test_shuffles_judge_a_text_method_against_chance_but_not_against_experts(rival, is_shuffled):
    [found] = contrast({"": Pair(Played.of("smartcrowd", TRIAL), Played.of(rival, TRIAL))}).values()
    assert (found.shuffle_p is not None) == is_shuffled


def test_a_part_of_the_rounds_keeps_what_was_learnt_in_the_others():
    whole = Played.of("recent-top-5", TRIAL).scores.by_round
    part = Played.of("recent-top-5", TRIAL.during({"5", "8"})).scores.by_round
    assert part.tolist() == whole[[4, 7]].tolist()


@pytest.mark.parametrize(
    ("comparison", "ending"),
    [
        (Comparison(0.5, 0.2, 0.8, 0.01, 0.4, "better"), "95% interval +0.2 to +0.8"),
        (Comparison(0.5, -0.2, 1.2, 0.3, 1.1, "cannot tell"), "could have shown a gap of 1.1"),
        (Comparison(0.5, 0.2, 0.8, 0.01, 0.4, "cannot tell"), "the shuffle test does not confirm"),
        (Comparison(0.5, 0.2, 0.8, 0.2, 0.4, "cannot tell"), "test on rounds does not confirm"),
        (Comparison(0.5, None, None, 1, None, "cannot tell"), "too few rounds for an interval"),
    ],
)
def test_the_evidence_says_why_it_settles_nothing(comparison, ending):
    assert wording.evidence(comparison, "points").endswith(ending)
