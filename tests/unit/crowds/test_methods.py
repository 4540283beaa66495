from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from smartcrowd.crowds.determinantal import greedy_determinant
from smartcrowd.crowds.known import Known, past_standings
from smartcrowd.crowds.method import Method
from smartcrowd.crowds.profiles import Profiles
from smartcrowd.crowds.registry import METHODS, find_method
from smartcrowd.crowds.seating import Crowds
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.scoring.panel import Panel
from tests.unit.panels import QUICK, checkpoint_of, names, season_of

GROUPS = np.repeat([0, 1, 2], [20, 6, 4])


def with_text(groups=GROUPS):
    people = names(len(groups))
    profiles = Profiles.of(checkpoint_of(groups), people)
    return Known(people, np.arange(len(groups)), QUICK.crowds, profiles)


def with_record(season):
    panel = Panel.of(season)
    people = np.arange(len(panel.participants))
    return Known(panel.participants, people, QUICK.crowds, past=panel.polls)


def seated(name, known):
    method = METHODS[name]
    return method.seat(method.crowds(known, 0, None), known.people, 0, "1")


@pytest.mark.parametrize(("clusters", "size"), [(2, 6), (4, 8), (5, 10), (7, 7)])
def test_the_default_size_is_the_first_multiple_of_the_cluster_count_from_six(clusters, size):
    assert with_text(np.arange(30) % clusters).size == size


@pytest.mark.parametrize(
    "name", ["smartcrowd", "smartcrowd-knee", "clusters-cosine", "max-euclidean", "cluster-medoids"]
)
def test_each_cluster_gets_the_same_number_of_seats(name):
    assert (np.sort(GROUPS[seated(name, with_text()).seats]) == [0, 0, 1, 1, 2, 2]).all()


@pytest.mark.parametrize(
    ("name", "baseline", "metric"),
    [
        ("max-cosine", "clusters-cosine", "cosine"),
        ("max-euclidean", "clusters-euclidean", "euclidean"),
        ("average-euclidean", "random", "euclidean"),
        ("w2v-div", "random", "cosine"),
    ],
)
def test_maximising_a_distance_spreads_the_crowd(name, baseline, metric):
    known = with_text()
    spread = known.profiles.spread(metric)
    assert spread(seated(name, known).seats).min() > spread(seated(baseline, known).seats).mean()


def test_a_medoid_is_the_member_nearest_to_the_rest_of_its_cluster():
    known = with_text().sized(3)
    medoids = [
        cluster[known.profiles.similarities(cluster, cluster).sum(axis=1).argmax()]
        for cluster in known.clusters("multi-view")
    ]
    assert seated("cluster-medoids", known).seats.tolist() == [medoids]


def test_a_cluster_vote_gives_each_cluster_the_same_weight():
    seating = seated("cluster-vote", with_text())
    assert np.bincount(GROUPS[seating.seats[0]], seating.weights) == pytest.approx([1, 1, 1])


def test_strategy_crowds_are_half_of_each_type():
    seats = seated("strategy-diverse", with_text()).seats
    assert (np.sort(GROUPS[seats]) == [0, 0, 0, 1, 1, 1]).all()


def test_an_empty_type_is_named():
    with pytest.raises(MissingInputError, match="differential type"):
        seated("strategy-diverse", with_text(np.repeat([0, 2], 10)))


def test_experts_come_from_past_seasons_before_this_seasons_record():
    known = with_record(season_of([[0] * 20 + [1] * 20], [[9, 1]]))
    assert seated("expert-top-20", known).seats.max() < 20
    history = names(40).to_frame().with_columns(season=pl.lit("2029"), points=pl.int_range(40))
    known = replace(known, standings=past_standings(history, known.participants))
    assert set(seated("expert-top-20", known).seats.ravel()) == set(range(32, 40))
    assert set(seated("expert-top-1", known).seats.ravel()) == set(range(34, 40))


def test_one_lucky_round_does_not_outrank_a_steady_record():
    choices = [[0, 1, 1, -1]] * 9 + [[-1, 1, 1, 2]]
    known = with_record(season_of(choices, [[3, 0, 5]] * 10)).sized(1)
    assert set(seated("expert-top-1", known).seats.ravel()) == {0}


def test_the_recent_top_five_forget_early_rounds():
    choices = [[0] * 5 + [1] * 5] * 25
    known = with_record(season_of(choices, [[9, 0]] * 15 + [[0, 1]] * 10))
    assert set(seated("recent-top-5", known).seats[0]) == {5, 6, 7, 8, 9}


def test_contribution_weights_seat_those_who_helped_in_proportion():
    seating = seated("contribution-weights", with_record(season_of([[0, 1, 2, 2]], [[10, 6, 0]])))
    assert seating.seats.tolist() == [[0, 1]]
    assert seating.weights[0] == pytest.approx(3 * seating.weights[1])


def test_pick_diverse_seats_one_of_each_habit():
    habits = np.repeat([0, 1, 2], [12, 2, 2])
    known = with_record(season_of([habits] * 4, np.ones((4, 3)))).sized(3)
    assert sorted(habits[seated("pick-diverse", known).seats[0]]) == [0, 1, 2]


def test_squads_tell_apart_people_who_picked_alike():
    season = season_of([[0] * 12], [[1]])
    squads = pl.Series([["a", "b"]] * 11 + [["c", "d"]])
    known = with_record(replace(season, picks=season.picks.with_columns(squad=squads))).sized(2)
    assert 11 in seated("pick-diverse", known).seats


def test_skill_diverse_passes_over_copies_of_the_best_for_the_next_best_habit():
    habits = np.repeat([0, 1, 2, 3], 4)
    known = with_record(season_of([habits] * 4, [[9, 6, 3, 0]] * 4)).sized(2)
    assert sorted(habits[seated("skill-diverse", known).seats[0]]) == [0, 1]


def test_each_greedy_step_maximises_the_determinant():
    features = np.random.default_rng(0).normal(size=(12, 8))
    kernel = features @ features.T
    chosen = greedy_determinant(kernel.diagonal(), kernel.__getitem__, 5)
    for step, item in enumerate(chosen):
        options = [[*chosen[:step], other] for other in range(12)]
        assert item == np.argmax([np.linalg.det(kernel[np.ix_(rows, rows)]) for rows in options])


@pytest.mark.parametrize(
    ("members", "fault"), [([1, 2], "shape"), ([[1, 1]], "twice"), ([[1, 99]], "person 99")]
)
def test_a_users_method_is_told_what_is_wrong_with_its_crowds(members, fault):
    mine = Method("mine", lambda known, size, rng: Crowds(np.array(members)))
    with pytest.raises(InputError, match=f"'mine'.*{fault}"):
        mine.crowds(with_text(), 0, None)


def test_an_unknown_method_is_answered_with_the_known_ones():
    with pytest.raises(InputError, match=r"'smart'.*smartcrowd"):
        find_method("smart")
