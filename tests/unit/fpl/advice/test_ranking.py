import json
from dataclasses import asdict, fields, replace
from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.replay import crowd_shares, total_variation, true_shares, with_turnout
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.fpl.advice.ranking import rank_players, vote_sources
from smartcrowd.season import Season
from smartcrowd.simulation.season import simulate
from tests.unit.fpl.tiny_league import (
    OPEN,
    ballots,
    deadline,
    fixtures,
    panel,
    pick,
    points,
    season,
    snapshot,
)


def rank(crowd=None, **tables):
    if crowd is not None:
        crowd = pl.DataFrame({"participant": list(crowd), "weight": list(crowd.values())})
    return rank_players(season(**tables), OPEN, crowd=crowd)


def entry(ranking, player):
    return ranking.players[ranking.places[player]]


def test_with_no_panel_the_market_ranks_by_expected_points():
    ranking = rank()
    expected = [one.expected_points for one in ranking.players]
    assert expected == sorted(expected, reverse=True)
    assert {one.basis for one in ranking.players} == {"market"}
    assert sum(crowd_shares(ranking).values()) == pytest.approx(1, abs=1e-4)
    assert ranking.market_time == deadline(OPEN) - timedelta(hours=2)


def test_the_forecast_settles_a_call_that_expected_points_leave_close():
    market = snapshot(mate={"price": 13.5, "selected_percent": 70})
    assert rank(market=market).players[0].player == "star"
    assert rank(market=market, picks=panel(30, "mate")).players[0].player == "mate"


@pytest.mark.parametrize("members", [0, 12, 300])
def test_three_loud_people_do_not_swing_it(members):
    ranking = rank(picks=panel(members), ballots=ballots(range(3), "punt"))
    assert ranking.players[0].player == "star"
    assert entry(ranking, "punt").share < 0.3
    assert (ranking.turnout, entry(ranking, "punt").stated_votes) == (3, 3)


def test_a_large_sample_speaks_for_the_silent():
    best = rank(picks=panel(300), ballots=ballots(range(60), "punt")).players[0]
    assert (best.player, best.basis) == ("punt", "stated")


def test_at_full_turnout_the_shares_are_the_vote():
    ranking = rank(picks=panel(5), ballots=ballots(range(3), "twin") + ballots([3, 4], "star"))
    assert [(one.player, one.share) for one in ranking.players[:2]] == [
        ("twin", 0.6),
        ("star", 0.4),
    ]


def test_a_chosen_crowd_votes_by_weight_while_the_panel_s_share_counts_everyone():
    votes = ballots([0], "punt") + ballots([1, 2, 3], "star")
    ranking = rank({"m0": 3, "m1": 1, "m2": 0}, picks=panel(4), ballots=votes)
    assert (entry(ranking, "punt").share, entry(ranking, "punt").panel_share) == (0.75, 0.25)
    assert (ranking.turnout, ranking.crowd_size, ranking.panel_size) == (2, 2, 4)


@pytest.mark.parametrize("weight", [-1.0, float("nan"), None])
def test_a_bad_weight_is_refused(weight):
    with pytest.raises(InputError, match="weight cannot be"):
        rank({"m0": weight})


@pytest.mark.parametrize(
    ("tables", "flags"),
    [
        ({"market": snapshot(star={"status": "i"})}, ("injured",)),
        ({"market": snapshot(star={"status": "s"})}, ("suspended",)),
        ({"fixtures": fixtures(r3=[("East", "West")])}, ("blank",)),
    ],
)
def test_a_favourite_who_cannot_play_keeps_his_votes_but_not_the_armband(tables, flags):
    ranking = rank(picks=panel(5), ballots=ballots(range(5), "star"), **tables)
    assert ranking.players[0].can_play
    star = entry(ranking, "star")
    assert (star.share, star.score, star.flags) == (1, 0, flags)


def test_ballots_alone_rank_the_options_of_any_field():
    votes = ballots([0, 1, 2], "yes") + ballots([3], "no")
    ranking = rank(rounds=[], players=[], fixtures=[], market=[], ballots=votes)
    rows = [(one.name, one.share, one.expected_points) for one in ranking.players]
    assert rows == [("yes", 0.75, None), ("no", 0.25, None)]
    assert ranking.deadline is None


def test_past_points_alone_are_enough():
    best = rank(market=[], points=points("1", star=2, punt=12)).players[0]
    assert (best.player, best.basis) == ("punt", "record")


def test_with_no_evidence_it_says_what_to_import():
    with pytest.raises(MissingInputError, match="Import a market snapshot"):
        rank(market=[], picks=[pick("m0", OPEN, "star")])


def test_people_and_posts_are_kept_out_of_the_ranking():
    late = ballots([2], "punt", time=deadline(OPEN))
    known = season(ballots=ballots([0], "star", post="post-7") + ballots([1], "mate") + late)
    sources = vote_sources(known, OPEN, None).drop("time")
    assert sources.rows() == [("m0", "star", "post-7"), ("m1", "mate", None)]
    crowd = pl.DataFrame({"participant": ["m1"], "weight": [1.0]})
    assert vote_sources(known, OPEN, crowd)["participant"].to_list() == ["m1"]
    stored = json.dumps(asdict(rank_players(known, OPEN)), default=str)
    assert "m0" not in stored
    assert "post-7" not in stored


@pytest.fixture(scope="module")
def simulated():
    return simulate(participants=120, posts=0, rounds=6).season()


def test_rising_turnout_moves_the_advice_to_the_true_vote(simulated):
    truth = true_shares(simulated, "4")
    rankings = [rank_players(with_turnout(simulated, "4", t), "4") for t in (0, 0.5, 1)]
    none, half, full = (total_variation(crowd_shares(ranking), truth) for ranking in rankings)
    assert none > half > full
    assert full < 0.01  # The week's absentees are still expected to vote.
    assert truth[rankings[-1].players[0].player] == max(truth.values())


def with_another_future(season, round_id, rng, *, delete):
    """Deletes or scrambles what was not known at the deadline, without using the time rule."""
    cut = season.deadline(round_id)
    to_come = pl.col("round").is_in(
        season.rounds.filter(pl.col("deadline") >= cut)["round"].to_list()
    )

    def spoil(frame, unknown, columns, *, keep_rows=False):
        if delete and not keep_rows:
            return frame.filter(~unknown)
        others = frame[rng.permutation(len(frame))]
        return frame.with_columns(
            pl.when(unknown).then(None if delete else others[name]).otherwise(name).alias(name)
            for name in columns
        )

    later = pl.col("time") >= cut
    figures = season.market.drop("round", "time", "player").columns
    results = spoil(season.fixtures, to_come, ["home_goals", "away_goals"], keep_rows=True)
    return replace(
        season,
        picks=spoil(season.picks, to_come, ["option", "vice", "chip", "squad"]),
        points=spoil(season.points, to_come, ["points", "minutes"]),
        ballots=spoil(season.ballots, later, ["option"]),
        market=spoil(season.market, later, figures),
        rounds=spoil(season.rounds, to_come, ["most_captained"], keep_rows=True),
        fixtures=spoil(
            results, pl.lit(True), ["home_difficulty", "away_difficulty"], keep_rows=True
        ),
    )


@settings(max_examples=10)
@given(round_id=st.sampled_from("12345"), seed=st.integers(0, 99), delete=st.booleans())
def test_nothing_unknown_at_the_deadline_changes_the_advice(simulated, round_id, seed, delete):
    spoilt = with_another_future(simulated, round_id, np.random.default_rng(seed), delete=delete)
    assert not spoilt.picks.equals(simulated.picks)
    assert rank_players(spoilt, round_id) == rank_players(simulated, round_id)


def test_what_was_known_does_change_the_advice(simulated):
    spoilt = with_another_future(simulated, "3", np.random.default_rng(0), delete=False)
    assert rank_players(spoilt, "4") != rank_players(simulated, "4")


def test_the_order_of_rows_does_not_matter(simulated):
    tables = {field.name for field in fields(Season)} - {"name", "rounds"}
    backwards = replace(simulated, **{name: getattr(simulated, name).reverse() for name in tables})
    assert rank_players(backwards, "4") == rank_players(simulated, "4")
