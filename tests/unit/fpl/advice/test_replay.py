import numpy as np
import pytest

from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.fpl.advice.answer import advise
from smartcrowd.fpl.advice.ranking import rank_players
from smartcrowd.fpl.advice.replay import score_replay
from tests.unit.fpl.tiny_league import deadline, fixtures, pick, points, season, snapshot


def replay(scoring="plain", **tables):
    market = [row for r in "123" for row in snapshot(r, punt={"ep_next": 5.1})]
    whole = season(**{"market": market} | tables)
    rankings = [rank_players(whole, name) for name in "321"]
    return score_replay(whole, rankings, scoring=scoring, rng=np.random.default_rng(0))


def test_the_advice_is_paired_with_each_baseline_in_the_weeks_that_it_has():
    most_captained = {"1": "mate", "2": None, "3": "rival"}
    result = replay(
        rounds=[
            {"round": r, "deadline": deadline(r), "most_captained": player}
            for r, player in most_captained.items()
        ],
        points=[row for r in "123" for row in points(r, star=6 + int(r), mate=2, rival=4, punt=5)],
        picks=[pick("ann", "3", "mate"), pick("bob", "3", "punt")],
    )
    assert [(week.gameweek, week.points) for week in result.weeks] == [("1", 7), ("2", 8), ("3", 9)]
    assert result.score == 8
    assert {b.name: (b.weeks, b.score, b.advice_lead.difference) for b in result.baselines} == {
        "most-captained": (2, 3, 5),
        "most-owned": (3, 8, 0),
        "ep-next": (3, 5, 3),
        "panel-vote": (1, 3.5, 5.5),
    }
    assert sum(result.weeks[0].shares.values()) == pytest.approx(1)
    assert result.own_picks is None


def test_a_cancelled_week_is_not_scored_and_an_unlisted_captain_scores_nought():
    result = replay(fixtures=fixtures(r2=[]), points=points("1", star=6) + points("3", twin=1))
    assert [(week.gameweek, week.points) for week in result.weeks] == [("1", 6), ("3", 0)]


@pytest.mark.parametrize(
    ("scoring", "minutes", "expected"), [("plain", 0, 0), ("official", 0, 7), ("official", 1, 0)]
)
def test_officially_the_vice_takes_over_from_a_captain_who_did_not_play(scoring, minutes, expected):
    assert replay(scoring, points=points("1", star=(0, minutes), rival=7)).score == expected


@pytest.mark.parametrize(("scoring", "advised", "own"), [("plain", 6, 1), ("official", 9, 3)])
def test_each_member_s_own_pick_is_compared_with_the_advice_for_their_squad(scoring, advised, own):
    picks = [
        pick("ann", "1", "twin", vice="punt", squad=["twin", "punt", "rival"], chip="3xc"),
        pick("bob", "1", "punt", squad=["punt", "rival", "unlisted"], chip="manager"),
        pick("cat", "1", "punt"),
    ]
    result = replay(scoring, picks=picks, points=points("1", rival=6, punt=2, twin=(0, 0)))
    assert (result.own_picks.advice_score, result.own_picks.score) == (advised, own)


def test_a_replay_gives_the_advice_that_a_user_would_get():
    whole = season(points=points("3", star=1))
    ranking = rank_players(whole, "3")
    (week,) = score_replay(whole, [ranking], scoring="plain", rng=np.random.default_rng(0)).weeks
    assert (week.captain, week.vice) == (advise(ranking).captain, advise(ranking).vice)


def test_a_replay_needs_points_and_a_known_scoring():
    with pytest.raises(MissingInputError, match="import points"):
        replay()
    with pytest.raises(InputError, match="plain or official"):
        replay("double")
