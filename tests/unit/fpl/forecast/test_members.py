import pytest

from smartcrowd.fpl.forecast.members import member_traits, panel_habits, recent_picks, ties

TEAM = {"option": "a", "vice": "b", "squad": ["a", "b"]}
FREE_HIT = {"option": "c", "vice": "d", "squad": ["c", "d"], "chip": "freehit"}


def by(frame, key, value):
    return dict(frame.select(key, value).iter_rows())


def test_a_free_hit_is_undone_armband_and_all(season_of):
    picks = recent_picks(season_of({"ann": [TEAM, FREE_HIT]}))
    assert by(ties(picks), "player", "in_squad") == {"a": 1, "b": 1}
    assert by(ties(picks), "player", "last_captain") == {"a": 1, "b": 0}
    assert member_traits(picks)["trust"].item() == 1


def test_a_member_seen_only_on_a_free_hit_has_a_habit_but_no_squad(season_of):
    picks = recent_picks(season_of({"ann": [FREE_HIT]}))
    assert by(ties(picks), "player", "habit") == {"c": 1, "d": 0}
    assert ties(picks)["in_squad"].sum() == 0


def test_a_habit_favours_the_latest_pick(season_of):
    habits = by(ties(recent_picks(season_of({"ann": "ab"}))), "player", "habit")
    assert habits == pytest.approx({"a": 9 / 19, "b": 10 / 19})


def test_trust_in_a_squad_fades_for_each_week_that_it_goes_unseen(season_of):
    weeks = {"here": [TEAM] * 3, "away": [TEAM], "hidden": [TEAM, "a", "a"], "never": "aaa"}
    trust = by(member_traits(recent_picks(season_of(weeks))), "participant", "trust")
    assert trust == pytest.approx({"here": 1, "away": 0.81, "hidden": 0.81, "never": 0})


def test_idleness_is_an_unbroken_run_of_the_same_team(season_of):
    changed = TEAM | {"squad": ["a", "b", "c"]}
    weeks = {
        "asleep": [TEAM] * 5,
        "dozing": [changed] * 3 + [TEAM] * 2,
        "new": [None] * 4 + [TEAM],
        "newer": [None] * 4 + [TEAM],
        "no squad": "aaaaa",
        "woken": [TEAM] * 4 + [changed],
    }
    idle = by(member_traits(recent_picks(season_of(weeks))), "participant", "idle")
    assert idle == pytest.approx(dict.fromkeys(weeks, 0) | {"asleep": 1, "dozing": 1 / 3})


def test_the_panels_habits_weigh_a_pick_by_its_round(season_of):
    habits = panel_habits(recent_picks(season_of({"left": "a", "joined": [None, "b"]})))
    assert by(habits, "player", "panel_captain") == pytest.approx({"a": 9 / 19, "b": 10 / 19})
