from dataclasses import replace

import polars as pl
import pytest

from smartcrowd.errors import InputError
from smartcrowd.scoring.panel import Panel
from smartcrowd.season import Season
from tests.unit.panels import season_of


def test_a_picked_option_without_points_scores_zero():
    (poll,) = Panel.of(season_of([[0, 3]], [[5, 7]])).polls
    assert poll.own_scores.tolist() == [5, 0]


def test_a_round_without_points_is_not_scored():
    assert [poll.round for poll in Panel.of(season_of([[0], [0]], [[5]])).polls] == ["1"]


def test_rounds_keep_the_order_of_their_deadlines():
    polls = Panel.of(season_of([[0]] * 11, [[1]] * 11)).polls
    assert [poll.round for poll in polls] == [str(number) for number in range(1, 12)]


def test_picks_that_match_no_option_mean_that_the_tables_do_not_fit():
    season = season_of([[0, 1]], [[5, 7]])
    renamed = replace(season, picks=season.picks.with_columns(pl.col("option").str.to_uppercase()))
    with pytest.raises(InputError, match=r"do not fit.*round '1'.*'A'"):
        Panel.of(renamed)


@pytest.mark.parametrize(
    ("value", "truth", "measure"),
    [(0.3, 1.0, "Brier score"), (0.3, 0.5, "absolute error"), (3.0, 1.0, "absolute error")],
)
def test_only_probabilities_of_yes_or_no_get_a_brier_score(value, truth, measure):
    tables = {
        "estimates": pl.DataFrame({"participant": ["p"], "round": ["1"], "value": [value]}),
        "truths": pl.DataFrame({"round": ["1"], "truth": [truth]}),
    }
    assert Panel.of(Season.of(tables)).polls[0].measure == measure
