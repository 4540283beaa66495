import polars as pl
import pytest

from benchmarks.data import load_season
from benchmarks.vote_forecast import most_captained_scores
from smartcrowd.fpl.forecast.favourite import market_vote

USUAL = {
    "selected_percent": 30.0,
    "price": 8.0,
    "expected_points": 5.0,
    "transfers_in": 1e4,
    "transfers_out": 1e4,
    "managers": 1e6,
}


@pytest.mark.parametrize(
    "edge",
    [
        {"selected_percent": 40.0},
        {"price": 9.0},
        {"expected_points": 6.0},
        {"transfers_in": 2e4},
        {"transfers_out": 0.0},
    ],
)
def test_the_player_with_an_edge_leads(edge):
    shares = market_vote(pl.DataFrame([USUAL, USUAL | edge]))
    assert shares[0] < shares[1]
    assert shares.sum() == pytest.approx(1)


def test_a_player_missing_from_the_snapshot_gets_almost_nothing():
    assert 0 < market_vote(pl.DataFrame([USUAL, dict.fromkeys(USUAL)]))[1] < 0.001


def test_with_no_market_the_vote_follows_expected_points():
    outlook = pl.DataFrame({"expected_points": [0.0, 4.0]}).with_columns(
        pl.lit(None, pl.Float64).alias(name) for name in USUAL if name != "expected_points"
    )
    assert market_vote(outlook).to_list() == pytest.approx([0.25, 0.75])


def test_no_players_have_no_shares():
    assert market_vote(pl.DataFrame()).is_empty()


def test_the_games_favourite_is_named_more_often_than_by_ownership(real_data):
    named = most_captained_scores(load_season("seasons/2020-21")).mean()
    assert named["market_vote"].item() > named["most_owned"].item()
