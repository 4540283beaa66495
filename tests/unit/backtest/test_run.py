import json
from dataclasses import asdict, replace

import numpy as np
import polars as pl
import pytest

from benchmarks.data import load_season
from smartcrowd.backtest.play import play
from smartcrowd.backtest.run import Skipped, backtest, compare, earned_method, score_method
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.method import Method, Needs
from smartcrowd.crowds.registry import METHODS
from smartcrowd.crowds.seating import Crowds
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.season import Season
from smartcrowd.settings import Settings
from tests.unit.panels import QUICK, checkpoint_of, names, noisy_season, season_of, week

SEASON = noisy_season()
CHECKPOINTS = [checkpoint_of(np.arange(30) % 3)]


def row(result, name):
    return next(method for method in result.methods if method.name == name)


def test_methods_scored_apart_give_the_same_backtest_as_together():
    apart = [score_method(name, SEASON, CHECKPOINTS, QUICK) for name in METHODS]
    together = backtest(SEASON, CHECKPOINTS, QUICK)
    assert compare(apart, SEASON, CHECKPOINTS, QUICK) == together
    assert [method.name for method in together.methods] == list(METHODS)
    assert json.loads(json.dumps(asdict(together), allow_nan=False)) == asdict(together)


def test_a_tiny_panel_by_hand():
    result = backtest(season_of([[0, 0, 1], [0, 1, -1]], [[6, 0], [2, 4]]), settings=QUICK)
    assert (result.rounds, result.participants, result.individual_mean) == (2, 3, 18 / 5)
    assert row(result, "whole-crowd").by_round == [6, 3]
    assert row(result, "whole-crowd").beats_share == pytest.approx(2 / 3)
    assert row(result, "random").p_tie == 1
    assert any("near the turnout" in note for note in result.notes)


def test_one_person_in_one_round_gives_no_interval_and_no_verdict():
    result = backtest(season_of([[0]], [[5]]), [checkpoint_of([0])], QUICK)
    assert {(each.score, each.vs_random.low, each.verdict) for each in result.methods} == {
        (5, None, "cannot tell")
    }


def test_the_papers_ties_are_tossed():
    season = season_of([[0, 1]] * 20, [[0, 1]] * 20)
    result = backtest(season, settings=Settings.of("paper"), methods=[])
    assert set(row(result, "whole-crowd").by_round) == {0, 1}


def test_without_posts_the_text_methods_are_skipped_and_the_rest_run():
    result = backtest(SEASON, settings=QUICK)
    assert {each.name for each in result.skipped} == {
        name for name, method in METHODS.items() if method.reads_text
    }
    assert all("no posts" in each.reason for each in result.skipped)


def test_every_method_keeps_to_the_people_and_rounds_that_a_checkpoint_covers():
    result = backtest(SEASON, [checkpoint_of(np.arange(20) % 2, week(3))], QUICK, ["smartcrowd"])
    picks = SEASON.picks.filter(pl.col("round") >= "3", pl.col("participant") < "p020")
    assert (result.rounds, result.participants) == (6, 20)
    assert sum(each.turnout for each in result.by_round) == len(picks)
    assert "1, 2." in result.notes[0]
    assert "10 of 30" in result.notes[1]


def test_a_few_authors_do_not_displace_the_panel():
    result = backtest(SEASON, [checkpoint_of([0, 0, 1, 1])], QUICK, ["smartcrowd"])
    assert result.participants == 30
    assert "Only 4 of the 30" in result.skipped[0].reason


def test_picks_in_an_unlisted_round_are_left_out_with_a_note():
    result = backtest(replace(SEASON, rounds=SEASON.rounds[:-1]), settings=QUICK, methods=[])
    assert result.rounds == 7
    assert "Left out, rounds missing from the rounds table: 8." in result.notes


def test_with_nothing_to_score_the_missing_table_is_named():
    season = replace(SEASON, points=SEASON.points.clear())
    assert isinstance(score_method("random", season, [], QUICK), Skipped)
    with pytest.raises(MissingInputError, match="Import the points"):
        backtest(season)


def test_two_methods_cannot_share_a_name():
    with pytest.raises(InputError, match="named 'random'"):
        backtest(SEASON, settings=QUICK, methods=["random", "random"])


def test_crowds_of_any_size_come_from_any_sub_population():
    season = season_of([[0] * 10 + [1] * 20] * 3, [[7, 1]] * 3)
    trial = Trial.of(season, CHECKPOINTS, QUICK).among(np.arange(14))
    np.testing.assert_equal(play(METHODS["smartcrowd"], trial, 9).by_crowd, np.full(10, 7.0))


def test_diversity_is_called_better_when_people_who_write_alike_err_alike():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(7), [60, 5, 5, 5, 5, 5, 5])
    choices = (rng.random((100, 7)) < 0.7).astype(int)[:, groups]
    result = backtest(
        season_of(choices, [[0, 1]] * 100), [checkpoint_of(groups)], QUICK, ["smartcrowd"]
    )
    assert row(result, "smartcrowd").verdict == "better"
    assert earned_method(result) == "smartcrowd"


def test_a_text_method_is_not_credited_with_what_any_labelling_would_do():
    rng = np.random.default_rng(0)
    season = season_of((rng.random((60, 30)) < 0.65).astype(int), [[0, 1]] * 60)
    everyone = Method("all", lambda known, size, rng: Crowds(known.people[None]), Needs.VECTORS)
    result = backtest(season, CHECKPOINTS, QUICK, [everyone])
    assert row(result, "all").vs_random.p_value < 0.01
    assert row(result, "whole-crowd").verdict == "better"
    assert row(result, "all").verdict == "cannot tell"
    assert earned_method(result) == "whole-crowd"


def test_with_estimates_a_lower_error_is_better():
    rng = np.random.default_rng(0)
    rounds = pl.DataFrame({"round": [str(number) for number in range(40)], "truth": 100.0})
    noise = np.tile(np.repeat([0.1, 20], [6, 24]), 40) * rng.normal(size=1200)
    estimates = rounds.join(names(30).to_frame(), how="cross").select(
        "round", "participant", value=100 + noise
    )
    result = backtest(Season.of({"estimates": estimates, "truths": rounds}), settings=QUICK)
    experts = row(result, "expert-top-10")
    assert (result.measure, result.higher_is_better) == ("absolute error", False)
    assert (experts.verdict, experts.p_win) == ("better", 1)
    assert experts.vs_random.high < 0
    assert row(result, earned_method(result)).score < row(result, "whole-crowd").score


@pytest.mark.parametrize(
    ("folders", "expected"),
    [
        (["forecasting"], (173, 184, 0.8439, 0.7461)),
        (["seasons/2025-26", "panels/top80k-2025-26"], (38, 1001, 7.2632, 6.9445)),
        (["seasons/2025-26", "panels/league29-2025-26"], (33, 29, 6.5606, 5.5778)),
    ],
)
def test_the_crowd_beats_its_members_on_real_panels(real_data, folders, expected):
    result = backtest(load_season(*folders), settings=QUICK, methods=[])
    found = result.rounds, result.participants, row(result, "whole-crowd").score
    assert (*found, result.individual_mean) == pytest.approx(expected, abs=5e-5)


def test_an_own_method_that_needs_the_record_is_asked_again_as_rounds_resolve():
    rounds_seen = []

    def first_comers(known, size, _rng):
        rounds_seen.append(len(known.past))
        return Crowds(known.people[None, :size])

    method = Method("first-comers", first_comers, Needs.RECORD)
    result = backtest(SEASON, settings=QUICK, methods=[method])
    assert row(result, "first-comers").size == row(result, "random").size
    assert sorted(set(rounds_seen)) == list(range(result.rounds))
