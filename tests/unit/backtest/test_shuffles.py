import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.backtest.play import play
from smartcrowd.backtest.shuffles import relabel, shuffle_tests, shuffled_scores
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.registry import METHODS
from tests.unit.panels import QUICK, checkpoint_of, noisy_season, season_of


@given(st.sets(st.integers(0, 19), min_size=1), st.integers(0, 100))
def test_a_shuffle_permutes_the_voters_and_keeps_the_pairs_that_it_can(voters, seed):
    voters, rng = np.array(sorted(voters)), np.random.default_rng(seed)
    shuffles = np.column_stack([rng.permutation(20) for _ in range(5)]).astype(np.uint8)
    relabelled = relabel(voters, voters, shuffles)
    assert (np.sort(relabelled, axis=0) == voters[:, None]).all()
    possible = np.isin(shuffles[voters], voters)
    assert (relabelled[possible] == shuffles[voters][possible]).all()


@pytest.mark.parametrize("name", ["smartcrowd", "cluster-vote"])
def test_the_first_score_is_the_methods_own(name):
    trial = Trial.of(noisy_season(), [checkpoint_of(np.arange(30) % 3)], QUICK)
    scores = play(METHODS[name], trial)
    shuffled = shuffled_scores({name: scores.samples}, trial)[name]
    assert shuffled[0] == pytest.approx(scores.by_round.mean())


def test_lasting_skill_that_has_nothing_to_do_with_text_raises_few_alarms():
    rng = np.random.default_rng(0)
    choices = (rng.random((20, 40)) < rng.uniform(0.1, 0.9, 40)).astype(int)
    choices[1:][rng.random((19, 40)) < 0.1] = -1
    season = season_of(choices, [[0, 1]] * 20)
    trial = Trial.of(season, [], QUICK)
    samples = {}
    for seed in range(60):
        checkpoint = checkpoint_of(rng.permutation(np.repeat([0, 1, 2], [32, 4, 4])), seed=seed)
        scores = play(METHODS["clusters-cosine"], Trial.of(season, [checkpoint], QUICK))
        samples[str(seed)] = scores.samples
    p_values = np.array([test.p_value for test in shuffle_tests(samples, trial).values()])
    assert np.mean(p_values <= 0.05) <= 0.12
    assert 0.35 < p_values.mean() < 0.65
