from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.backtest.results import Skipped
from smartcrowd.study.experiments.disagreement import pair_disagreement
from smartcrowd.study.experiments.replacements import most_different
from smartcrowd.study.findings import Finding
from smartcrowd.study.pools import ranked_by_expertise
from smartcrowd.study.registry import EXPERIMENTS, QUESTIONS, run_experiment
from tests.unit.panels import QUICK, checkpoint_of, names, noisy_season, season_of

GROUPS = np.repeat([0, 1, 2, 3], [48, 12, 10, 10])
#: These read the posts themselves, and are tested with the store.
ON_POSTS = {"words", "concepts", "classifiers"}


def herd_season():
    """The largest group always errs, and together. The others mostly pick the one good option."""
    rng = np.random.default_rng(0)
    choices = np.where(rng.random((24, 80)) < 0.85, 0, rng.integers(1, 4, (24, 80)))
    choices[:, GROUPS == 0] = rng.integers(1, 4, (24, 1))
    return season_of(choices, [[10, 0, 0, 0]] * 24)


@pytest.fixture(scope="module")
def herd(material_of):
    return material_of(herd_season(), checkpoint_of(GROUPS))


@pytest.fixture(scope="module")
def found(herd):
    return {name: run_experiment(name, herd) for name in EXPERIMENTS.keys() - ON_POSTS}


def verdicts(finding):
    return dict(next(iter(finding.tables.values()))["comparison", "verdict"].rows())


def test_every_experiment_runs_on_a_full_panel(found):
    assert all(isinstance(finding, Finding) and finding.charts for finding in found.values())


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("RQ1", "Yes: people in different clusters disagree more"),
        ("RQ2", "Yes: smartcrowd did better than random crowds"),
        ("RQ5", "Yes"),
    ],
)
def test_the_answers_follow_what_was_planted(found, question, reply):
    assert found[QUESTIONS[question][1]].answer.startswith(reply)


def test_a_crowd_from_the_herd_loses_to_a_diverse_one(found):
    assert verdicts(found["single-clusters"])["smartcrowd vs cluster 0"] == "better"
    assert found["single-clusters"].tables["Scores"].filter(crowd="cluster 0")["score"].item() == 0


def test_diverse_non_experts_do_better_than_random_ones(found):
    scores = found["replacements"].tables["Scores"].filter(replaced=8)
    diverse, random = (scores.filter(non_experts=k)["score"].item() for k in ("diverse", "random"))
    assert diverse > random


def test_posts_that_say_nothing_earn_no_yes(material_of):
    material = material_of(herd_season(), checkpoint_of(np.arange(80) % 4))
    for name in ("disagreement", "methods"):
        assert run_experiment(name, material).answer.startswith("Cannot tell")


def test_experts_win_where_only_skill_matters(material_of):
    choices = np.random.default_rng(0).integers(4, size=(24, 80))
    choices[:, :16] = 0
    material = material_of(season_of(choices, [[10, 0, 0, 0]] * 24), checkpoint_of(GROUPS))
    assert run_experiment("rivals", material).answer.startswith("No: smartcrowd did worse")
    assert run_experiment("replacements", material).answer.startswith("Expertise leads")


def test_a_lower_error_is_better(material_of):
    rounds, rng = np.repeat(np.arange(1, 25), 80).astype(str), np.random.default_rng(0)
    values = 50 + 20 * np.tile(GROUPS == 0, 24) + rng.normal(size=len(rounds))
    season = herd_season()
    estimates = {"participant": pl.concat([names(80)] * 24), "round": rounds, "value": values}
    season = replace(
        season,
        picks=season.picks.clear(),
        estimates=pl.DataFrame(estimates),
        truths=season.rounds.select("round", truth=50.0),
    )
    finding = run_experiment("rivals", material_of(season, checkpoint_of(GROUPS)))
    row = finding.tables["Smartcrowd against each rival"].row(0, named=True)
    assert (row["verdict"], row["difference"] < 0, row["win_share"] > 0.9) == ("better", True, True)


def test_agreed_rounds_are_shown_apart_from_contested_ones(material_of):
    agreed, split = [0] * 12, [0, 1, 2] * 4
    material = material_of(season_of([agreed, split, split, agreed, split], [[3, 1, 2]] * 5))
    finding = run_experiment("contested", material)
    assert finding.tables["Rounds"].filter(kind="agreed")["round"].to_list() == ["1", "4"]
    gaps = dict(finding.tables["Against random crowds"]["comparison", "difference"].rows())
    assert gaps["whole-crowd, agreed rounds"] == 0


def test_experts_are_never_scored_on_the_rounds_that_found_them(herd):
    trial, ranking = ranked_by_expertise(herd.trial)
    assert [poll.round for poll in trial.polls] == list(map(str, range(9, 25)))
    assert (GROUPS[ranking[:32]] != 0).all()


def test_a_replacement_comes_from_a_cluster_with_no_seat(herd):
    members = np.tile([0, 48, 60], (20, 1))
    added = most_different(members, np.arange(80), herd.known, np.random.default_rng(0))
    assert (GROUPS[added] == 3).all()


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=2, max_size=12))
def test_disagreement_is_counted_over_every_pair(voters):
    camps, labels = np.array(voters).T
    differ = {True: [], False: []}
    for (camp, label), (other_camp, other_label) in combinations(voters, 2):
        differ[label == other_label].append(camp != other_camp)
    expected = [np.mean(differ[within] or np.nan) for within in (True, False)]
    assert pair_disagreement(camps, labels[None])[:, 0] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("people", "rounds", "absence", "clusters", "size"),
    [
        (1, 1, 0, 0, None),
        (3, 2, 0, 2, None),
        (14, 1, 0, 3, None),
        (14, 3, 0.9, 7, None),
        (40, 4, 0.7, 3, 1),
        (40, 3, 0, 1, 2),
        (20, 3, 0, 4, 100),
        (30, 4, 0.2, 0, None),
    ],
)
def test_a_thin_panel_gives_findings_or_reasons(
    material_of, people, rounds, absence, clusters, size
):
    checkpoints = [checkpoint_of(np.arange(people) % clusters)] if clusters else []
    settings = QUICK.model_copy(update={"crowds": QUICK.crowds.model_copy(update={"size": size})})
    material = material_of(noisy_season(people, rounds, absence), *checkpoints, settings=settings)
    for name in EXPERIMENTS.keys() - {"classifiers"}:
        result = run_experiment(name, material)
        text = result.reason if isinstance(result, Skipped) else result.caption
        assert text.endswith(".")
        assert " nan" not in text
