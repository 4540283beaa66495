from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest

import smartcrowd as sc

POINTS = {"round": [1, 1], "option": ["a", "b"], "points": [5, 1]}


def test_pandas_frames_with_gaps_numbers_and_times():
    picks = pd.DataFrame(
        {
            "Participant": [1, 2, 3],
            "GW": [1.0] * 3,
            "Captain": list("aab"),
            "vice": ["b", None, "a"],
        }
    )
    rounds = pd.DataFrame({"round": [1], "deadline": pd.to_datetime(["2025-08-15 18:30+01:00"])})
    season = sc.make_season(picks=picks, points=pd.DataFrame(POINTS), gameweeks=rounds)
    assert season.deadline("1") == datetime(2025, 8, 15, 17, 30, tzinfo=UTC)
    assert season.picks["vice"].to_list() == ["b", None, "a"]
    result = sc.score(season, methods=["whole-crowd"])
    assert result.individual_mean == pytest.approx(11 / 3)
    assert {row.name: row.score for row in result.methods}["whole-crowd"] == 5


def test_several_seasons_need_a_name():
    points = POINTS | {"season": ["2024-25", "2025/26"]}
    with pytest.raises(sc.InputError, match="2024-25, 2025-26"):
        sc.make_season(points=points)
    assert sc.make_season("2025-26", points=points).points["option"].to_list() == ["b"]


def test_rows_that_disagree_are_refused():
    with pytest.raises(sc.InputError, match="round 1, option a"):
        sc.make_season(points=POINTS | {"option": ["a", "a"]})


def test_own_vectors_follow_their_participants_into_order():
    own = sc.own_vectors(["b", "a"], [[2, 2], [1, 1]]).vectors
    assert own.participants.to_list() == ["a", "b"]
    assert own.vectors[:, 0].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("people", "vectors"), [("ab", [[1]]), ("aa", [[1], [2]]), ("ab", [[1], [np.nan]])]
)
def test_bad_vectors_are_refused(people, vectors):
    with pytest.raises(sc.InputError):
        sc.own_vectors(list(people), vectors)
