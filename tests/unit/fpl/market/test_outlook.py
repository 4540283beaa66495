from datetime import timedelta

import pytest

from smartcrowd.fpl.market.outlook import player_outlook
from tests.unit.fpl.tiny_league import (
    OPEN,
    PLAYERS,
    deadline,
    fixtures,
    match,
    points,
    season,
    snapshot,
)


def outlook(column="expected_points", round_id=OPEN, **tables):
    rows = player_outlook(season(**tables).before(round_id), round_id)
    return dict(rows.select("player", column).iter_rows())


def test_week_one_needs_only_a_snapshot():
    expected = outlook(round_id="1", market=snapshot("1"), players=[], fixtures=[])
    assert sorted(expected, key=expected.get, reverse=True) == list(PLAYERS)
    assert all(2 < points < 10 for points in expected.values())


def test_a_double_week_counts_both_matches_and_a_blank_none():
    market = snapshot(star={"ep_next": None})
    schedule = fixtures(r3=[("North", "South")])
    single = outlook(fixtures=schedule, market=market)
    schedule.append(match(OPEN, "North", "South", fixture="again"))
    double = outlook(fixtures=schedule, market=market)
    assert double["star"] == pytest.approx(2 * single["star"])
    assert double["rival"] == 0
    assert outlook("opponents", fixtures=schedule)["twin"] == "North (A), North (A)"


def test_a_week_beyond_the_schedule_is_not_a_blank():
    assert set(outlook("fixtures", fixtures=fixtures(r3=[], r4=[])).values()) == {1}


def test_a_blank_is_not_held_against_a_player_but_the_bench_is():
    recent = outlook(
        "recent_minutes",
        fixtures=fixtures(r2=[("East", "West")]),
        points=points("1", star=2, rival=2) + points("2", star=(0, 0), rival=(0, 0)),
    )
    assert recent["star"] == 1
    assert recent["rival"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("news", "chance"),
    [({"status": "d", "chance_of_playing": 25}, 0.25), ({"status": "i"}, 0), ({"status": None}, 1)],
)
def test_points_shrink_with_the_chance_of_playing(news, chance):
    assert outlook(market=snapshot(star=news))["star"] == pytest.approx(chance * outlook()["star"])


def test_a_new_signing_is_rated_above_a_player_who_is_never_picked():
    market = snapshot(mate={"season_minutes": 0, "form": 0, "points_per_game": 0})
    new = outlook(market=market)["mate"]
    benched = outlook(market=market, points=points("2", mate=(0, 0)))["mate"]
    assert benched < 2 < 4 < new


def test_earlier_results_set_a_fixture_s_difficulty_and_the_game_s_ratings_do_not():
    def against_south(**result):
        return outlook(fixtures=[match("1", "East", "South", **result), *fixtures(r1=[])])["star"]

    assert against_south(home_goals=6, away_goals=0) > against_south(home_goals=0, away_goals=0)
    rated = [row | {"home_difficulty": 5, "away_difficulty": 1} for row in fixtures()]
    assert outlook(fixtures=rated) == outlook()


def test_a_stale_snapshot_is_used_without_its_estimate_for_another_week():
    stale = outlook(market=snapshot("2", star={"ep_next": 0}))
    assert stale == outlook(market=snapshot("2", star={"ep_next": 20}))
    assert stale["star"] > stale["punt"]


def test_a_later_row_updates_one_player_and_keeps_the_rest():
    news = {"time": deadline(OPEN) - timedelta(minutes=5), "status": "i"}
    updated = outlook(market=snapshot() + snapshot(star=news)[:1])
    assert updated == outlook() | {"star": 0}


def test_a_player_whom_the_snapshot_lacks_comes_last():
    expected = outlook(market=snapshot()[1:])
    assert min(expected, key=expected.get) == "star"


def test_with_no_market_the_record_is_drawn_towards_the_usual_score():
    expected = outlook(market=[], points=points("1", star=12, punt=4))
    assert (expected["star"], expected["punt"], expected["twin"]) == (9, 7, 8)


def test_an_unknown_position_is_tolerated():
    manager = {"player": "star", "name": "Boss", "position": "AM"}
    assert outlook(players=[manager])["star"] == pytest.approx(outlook()["star"])
