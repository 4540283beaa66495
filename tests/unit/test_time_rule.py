from datetime import UTC, datetime, timedelta

import pytest

import smartcrowd as sc

TICK = timedelta(microseconds=1)


def day(number, hour=12):
    return datetime(2025, 8, number, hour, tzinfo=UTC)


def season(**changes):
    tables = {
        "rounds": {"round": [1, 2], "deadline": [day(1), day(8)], "most_captained": ["7", "8"]},
        "picks": {"participant": ["a", "a"], "round": [1, 2], "option": ["7", "8"]},
        "points": {"round": [1, 2], "option": ["7", "8"], "points": [3, 4]},
    }
    return sc.make_season("2025-26", **(tables | changes))


def fixture(kickoff):
    match = {"fixture": [1], "round": [1], "home": ["x"], "away": ["y"], "kickoff": [kickoff]}
    return match | {"home_goals": [2], "away_goals": [0]}


def test_picks_are_known_just_after_the_deadline():
    at, after = season().as_of(day(1)), season().as_of(day(1) + TICK)
    assert (len(at.picks), at.rounds["most_captained"].to_list()) == (0, [None, None])
    assert (len(after.picks), after.rounds["most_captained"].to_list()) == (1, ["7", None])


@pytest.mark.parametrize(
    ("changes", "known_from"),
    [
        ({"rounds": {"round": [1], "deadline": [day(1)], "resolved": [day(20)]}}, day(20)),
        ({"fixtures": fixture(day(2))}, day(3)),
        ({"fixtures": fixture(day(7, 20))}, day(8)),
        ({"fixtures": fixture(day(1, 1))}, day(8)),
        ({"rounds": {"round": [1], "deadline": [day(2)]}}, day(9)),
    ],
    ids=["resolved", "kick-off", "next deadline", "stale kick-off", "a week"],
)
def test_when_points_become_known(changes, known_from):
    before, after = (season(**changes).as_of(at) for at in (known_from - TICK, known_from))
    assert before.points.is_empty()
    assert before.fixtures["home_goals"].count() == 0
    assert after.points["round"].to_list() == ["1"]
    assert after.fixtures["home_goals"].count() == len(after.fixtures)


def test_a_ballot_at_the_deadline_is_late():
    times = [day(1) - TICK, day(1)]
    ballots = {"participant": ["a", "b"], "round": [1, 1], "option": ["7", "7"], "time": times}
    assert season(ballots=ballots).before("1").ballots["participant"].to_list() == ["a"]


def test_only_earlier_seasons_records_are_known():
    history = {"participant": ["a"] * 3, "season": ["2024-25", "2025-26", "2026-27"]}
    known = season(history=history | {"points": [1, 2, 3]}).before("2")
    assert known.history["season"].to_list() == ["2024-25"]


def test_rounds_without_deadlines_follow_one_another():
    rows = {"round": [10, 9, 2], "option": ["7"] * 3}
    undated = sc.make_season(
        picks=rows | {"participant": ["a"] * 3}, points=rows | {"points": [1] * 3}
    )
    known = undated.before("10")
    assert set(known.picks["round"]) == set(known.points["round"]) == {"2", "9"}
