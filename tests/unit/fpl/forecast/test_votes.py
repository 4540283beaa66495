from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from benchmarks import vote_forecast
from benchmarks.data import load_season
from smartcrowd.errors import InputError
from smartcrowd.fpl.forecast.votes import TRAINING_MEMBERS, forecast_votes
from smartcrowd.fpl.market.outlook import player_outlook
from smartcrowd.season import Season

EVERYONE = list("abcd")
TEAM = {"option": "a", "vice": "b", "squad": EVERYONE}


def forecast(season, week):
    return vote_forecast.forecast(season.before(str(week)), str(week))


def chance(votes, member, player):
    return votes.filter(participant=member, player=player)["probability"].sum()


def random_picks(rng, members, weeks):
    def pick():
        squad = rng.permutation(EVERYONE)[:3].tolist()
        team = {"option": squad[0], "vice": squad[1], "squad": sorted(squad)}
        return [None, squad[0], team, team | {"chip": "freehit"}][rng.integers(4)]

    return {f"m{member:03}": [pick() for _ in range(weeks)] for member in range(members)}


def test_nobody_is_forecast_before_the_first_deadline(season_of):
    votes = forecast(season_of({"ann": "ab"}), 1)
    assert votes.is_empty()
    assert votes.columns == ["participant", "player", "probability"]


def test_an_unknown_round_is_refused(season_of):
    with pytest.raises(InputError, match="no round '99'"):
        forecast_votes(season_of({"ann": "a"}), "99", pl.DataFrame())


def test_absentees_and_late_joiners_are_forecast_once_they_have_picked(season_of):
    picks = {"left": "a", "late": [None, None, "b"], "later": [None, None, None, "c"]}
    votes = forecast(season_of(picks), 4)
    assert set(votes["participant"]) == {"left", "late"}


def test_an_owner_is_likelier_to_captain_a_player_than_a_buyer(season_of):
    picks = {"owner": [TEAM], "buyer": [TEAM | {"squad": ["a", "b"]}]}
    votes = forecast(season_of(picks), 2)
    assert chance(votes, "owner", "c") > 10 * chance(votes, "buyer", "c") > 0


def test_a_rush_to_buy_a_player_draws_in_those_who_lack_him(season_of):
    picks = {"ann": [TEAM | {"squad": ["a", "b"]}]}
    calm, rush = (
        chance(forecast(season_of(picks, news=news), 2), "ann", "c")
        for news in ({}, {(2, "c"): {"transfers_in": 3e5}})
    )
    assert rush > 10 * calm


def test_an_injured_favourite_keeps_only_the_armbands_of_the_idle(season_of):
    busy = [TEAM | {"vice": vice} for vice in "bcbcb"]
    season = season_of({"busy": busy, "idle": [TEAM] * 5}, news={(6, "a"): {"status": "i"}})
    votes = forecast(season, 6)
    assert chance(votes, "busy", "a") < 0.25
    assert chance(votes, "idle", "a") > 0.75


@pytest.mark.parametrize(("history", "expected"), [("ababab", "a"), ("bababa", "b")])
def test_a_panels_liking_for_home_or_away_matches_is_learnt(season_of, history, expected):
    votes = forecast(season_of({f"m{n}": history for n in range(30)}), 7)
    assert chance(votes, "m0", expected) > 0.5


def test_picks_alone_are_enough_in_any_field(season_of):
    picks = season_of({"ann": ["yes"] * 4, "bob": ["no"] * 4, "cat": [None] * 4 + ["no"]}).picks
    votes = forecast(Season.of({"picks": picks}), 5)
    assert chance(votes, "ann", "yes") > 0.8
    assert chance(votes, "bob", "no") > 0.8


def test_rounds_before_the_first_snapshot_teach_nothing_about_the_market(season_of):
    histories = {"ann": "abab", "bob": "baba"}
    swapped = {"ann": "abab", "bob": "bbaa"}
    one, other = (forecast(season_of(picks, market_from=5), 5) for picks in (histories, swapped))
    assert chance(one, "ann", "a") == chance(other, "ann", "a")


@settings(max_examples=6)
@given(seed=st.integers(0, 1000), market_from=st.sampled_from([1, 3, 99]))
def test_each_members_probabilities_sum_to_one(season_of, seed, market_from):
    picks = random_picks(np.random.default_rng(seed), 6, 3) | {"typo": ["nobody"] * 3}
    extremes = {
        "a": {"selected_percent": 100.0, "transfers_in": 0.0},
        "b": {"selected_percent": 0.0, "transfers_out": 0.0, "price": 0.0},
        "c": {"managers": 0.0, "price": None},
    }
    odd = {(week, player): row for week in (3, 4) for player, row in extremes.items()}
    votes = forecast(season_of(picks, news=odd, market_from=market_from), 4)
    totals = votes.group_by("participant").agg(pl.col("probability").sum())
    assert totals["probability"].to_numpy() == pytest.approx(1)
    assert set(totals["participant"]) == {member for member in picks if any(picks[member])}


def test_the_order_of_rows_changes_nothing_even_when_members_are_sampled(season_of):
    known = season_of(random_picks(np.random.default_rng(0), 2 * TRAINING_MEMBERS, 3)).before("4")
    shuffled = replace(known, picks=known.picks.sample(fraction=1, shuffle=True, seed=0))
    assert_frame_equal(forecast(shuffled, 4), forecast(known, 4), check_exact=True)


@settings(max_examples=4)
@given(seed=st.integers(0, 1000), week=st.integers(2, 4))
def test_scrambling_what_was_not_known_at_the_deadline_changes_nothing(season_of, seed, week):
    rng = np.random.default_rng(seed)
    season = season_of(random_picks(rng, 8, 8))
    other_picks = season_of(random_picks(rng, 12, 8)).picks
    unplayed, unseen = (pl.col("round").cast(int) >= first for first in (week, week + 1))

    def scramble(frame, hidden, *columns):
        noise = {name: pl.Series(rng.uniform(1, 90, len(frame))) for name in columns}
        return frame.with_columns(
            pl.when(hidden).then(noise[name]).otherwise(name).alias(name) for name in columns
        )

    scrambled = replace(
        season,
        picks=pl.concat([season.picks.filter(~unplayed), other_picks.filter(unplayed)]),
        points=scramble(season.points, unplayed, "points", "minutes"),
        fixtures=scramble(season.fixtures, unplayed, "home_goals", "away_goals"),
        market=scramble(season.market, unseen, *season.market.select(pl.col(pl.Float64)).columns),
        rounds=season.rounds.with_columns(most_captained=pl.when(unplayed).then(pl.lit("d"))),
    )
    outlook = player_outlook(scrambled.before(str(week)), str(week))
    votes = forecast_votes(scrambled, str(week), outlook)
    assert_frame_equal(votes, forecast(season, week), check_exact=True)
    assert not forecast(scrambled, week + 1).equals(forecast(season, week + 1))


def test_a_real_panels_early_votes_are_forecast_better_than_by_last_weeks(real_data):
    season = load_season("seasons/2025-26", "panels/top80k-2025-26")
    early = replace(season, picks=season.picks.filter(pl.col("round").cast(int) <= 7))
    model, last_week = (
        vote_forecast.weekly_scores(early, forecaster)["total_variation"].mean()
        for forecaster in (vote_forecast.forecast, vote_forecast.same_as_last_week)
    )
    assert model < 0.75 * last_week
