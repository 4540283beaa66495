import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.crowds.profiles import Profiles
from smartcrowd.crowds.sampling import draw
from smartcrowd.crowds.seating import NOBODY, Assembly, Crowds
from smartcrowd.crowds.stand_ins import any_voter, nearest, next_in, same_group
from smartcrowd.errors import InputError
from smartcrowd.geometry import MATRIX_LIMIT


def seat(members, rule, voters):
    return Crowds(np.array(members), rule).seat(np.array(voters), np.random.default_rng(0))


def at_angles(*degrees):
    radians = np.radians(degrees)
    return Profiles(vectors=np.column_stack([np.cos(radians), np.sin(radians)]))


@given(st.integers(0, 1000), st.integers(1, 12), st.integers(1, 20), st.integers(0, 3))
def test_seats_hold_distinct_voters_and_present_members_keep_theirs(seed, size, turnout, rule):
    rng = np.random.default_rng(seed)
    labels = rng.integers(3, size=20)
    rules = [
        any_voter,
        next_in(rng.permutation(20)),
        same_group(labels),
        nearest(at_angles(*rng.uniform(0, 360, 20)), labels),
    ]
    members, voters = draw(np.arange(20), size, 30, rng), np.sort(rng.permutation(20)[:turnout])
    for chosen, sitting in zip(members, seat(members, rules[rule], voters).seats, strict=True):
        assert len(set(sitting)) == len(sitting) == min(size, turnout)
        assert set(chosen) & set(voters) <= set(sitting) <= set(voters)


def test_the_next_expert_who_is_not_yet_seated_stands_in():
    seating = seat([[4, 3]], next_in(np.array([4, 3, 2, 1, 0])), [0, 1, 3])
    assert seating.seats.tolist() == [[1, 3]]
    assert seating.stands_in_for.tolist() == [[4, NOBODY]]


@pytest.mark.parametrize(("voters", "stand_in"), [([1, 2, 3, 4], 3), ([1, 2, 4], 4), ([1, 2], 1)])
def test_the_nearest_cluster_mate_stands_in_and_then_the_nearest_voter(voters, stand_in):
    rule = nearest(at_angles(0, 5, 20, 40, 170), np.array([0, 1, 1, 0, 0]))
    assert seat([[0]], rule, voters).seats.item() == stand_in


def test_a_panel_too_large_for_a_matrix_still_finds_near_stand_ins():
    people = MATRIX_LIMIT + 500
    members = np.arange(0, people, 5)[:, None]
    voters = np.setdiff1d(np.arange(people), members[::2])
    seating = seat(members, nearest(at_angles(*np.linspace(0, 180, people))), voters)
    assert np.isin(seating.seats, voters).all()
    assert np.abs(seating.seats - members).max() <= 5


def test_a_voter_of_the_same_type_stands_in_while_there_is_one():
    rule = same_group(np.array([0, 0, 0, 1, 1, -1]))
    seating = seat([[0, 1]] * 50, rule, [2, 3, 4, 5])
    assert (seating.seats == 2).any(axis=1).all()
    assert set(seating.seats.ravel()) == {2, 3, 4, 5}


def test_random_stand_ins_favour_no_voter():
    seating = seat([[0, 1, 2]] * 6000, any_voter, [2, 3, 4, 5, 6])
    assert np.bincount(seating.seats.ravel())[3:] == pytest.approx([3000] * 4, rel=0.05)


@pytest.mark.parametrize("weights", [[0, 0], [1, -1], [1, np.nan], [1]])
def test_weights_that_make_no_crowd_are_refused(weights):
    with pytest.raises(InputError, match="each of the 2 voters"):
        Assembly(lambda _: np.array(weights)).seat(np.arange(2), np.random.default_rng(0))
