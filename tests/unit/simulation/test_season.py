from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import binom

from smartcrowd.errors import InputError
from smartcrowd.simulation.season import simulate
from smartcrowd.tables.schema import TABLES

SMALL = {"participants": 60, "posts": 1_500, "rounds": 12}


@pytest.fixture(scope="module")
def planted():
    return simulate()


@pytest.fixture(scope="module")
def unplanted():
    return simulate(effect="none")


def agreement_gap(simulation, column):
    """How much more often two people pick alike when they share a value of ``column``."""
    picks = simulation.tables["picks"].join(simulation.people, on="participant")

    def pairs(*keys):
        return picks.group_by(keys).len().select((pl.col("len") * (pl.col("len") - 1)).sum()).item()

    within = pairs("round", "option", column) / pairs("round", column)
    return within - pairs("round", "option") / pairs("round")


def herding_gap(simulation):
    """How much more often popular talkers follow the game's favourite than differential ones."""
    season = simulation.season()
    picks = season.picks.join(season.rounds, on="round").join(simulation.people, on="participant")
    follows = picks.group_by("type").agg((pl.col("option") == pl.col("most_captained")).mean())
    rates = dict(follows.iter_rows())
    return rates["popular"] - rates["differential"]


@pytest.mark.parametrize("name", TABLES)
def test_every_table_has_rows_that_fit_the_schema(planted, name):
    frame, table = planted.tables[name], TABLES[name]
    assert frame.schema == table.empty().schema
    assert 0 < len(frame) == frame.n_unique(table.key)
    assert not any(frame[column].has_nulls() for column in table.required)


def test_a_seed_repeats_and_another_differs():
    first, again, other = (simulate(**SMALL, seed=seed) for seed in (1, 1, 2))
    for name in TABLES:
        assert_frame_equal(first.tables[name], again.tables[name])
    assert not first.tables["picks"].equals(other.tables["picks"])


def test_the_last_round_is_open(planted):
    season = planted.season()
    known = season.before("38")
    assert season.deadline("38") < datetime(2021, 1, 1, tzinfo=UTC)
    assert planted.tables["posts"]["time"].max() < season.deadline("38")
    for name in ("picks", "points", "ballots", "market", "fixtures", "history", "truths"):
        assert_frame_equal(getattr(known, name), getattr(season, name))
    assert season.picks.filter(round="38").is_empty()
    assert len(known.market.filter(round="38")) == len(season.players)


def test_ballots_are_true_picks_cast_in_time(planted):
    picks = pl.concat([planted.tables["picks"], planted.open_picks])
    ballots = planted.tables["ballots"]
    matched = ballots.join(picks, on=["participant", "round", "option"])
    in_time = matched.join(planted.season().rounds, on="round").filter(
        pl.col("time") < pl.col("deadline")
    )
    assert len(in_time) == len(ballots)
    assert len(ballots.filter(round="38")) == pytest.approx(0.3 * 300, rel=0.25)


def test_turnout_adds_ballots_and_changes_nothing_else():
    nobody, some, everyone = (simulate(**SMALL, turnout=share).tables for share in (0, 0.4, 1))
    assert nobody["ballots"].is_empty()
    assert len(everyone["ballots"].filter(round="12")) == 60
    assert set(some["ballots"].rows()) < set(everyone["ballots"].rows())
    assert all(nobody[name].equals(everyone[name]) for name in TABLES if name != "ballots")


def test_captain_and_vice_come_from_a_full_squad(planted):
    picks = planted.tables["picks"]
    squad, captain, vice = pl.col("squad"), pl.col("option"), pl.col("vice")
    legal = squad.list.contains(captain) & squad.list.contains(vice) & (captain != vice)
    assert len(picks.filter(legal, squad.list.n_unique() == 15)) == len(picks)
    assert set(picks["chip"]) == {None, "wildcard", "freehit", "3xc", "bboost"}


def test_a_free_hit_squad_reverts(planted):
    squads = planted.tables["picks"].with_columns(
        before=pl.col("squad").shift(1).over("participant"),
        after=pl.col("squad").shift(-1).over("participant"),
    )
    kept = pl.col("before").list.set_intersection("after").list.len().median()
    borrowed = pl.col("before").list.set_intersection("squad").list.len().median()
    assert squads.filter(chip="freehit").select(kept >= 14, borrowed=borrowed < 8).row(0) == (1, 1)


def test_there_are_blanks_doubles_injuries_and_absences(planted):
    season = planted.season()
    assert set(season.fixtures["round"].value_counts()["count"]) == {7, 10, 13}
    injured = season.market.filter(status="i").join(
        season.points, left_on=["round", "player"], right_on=["round", "option"]
    )
    assert len(injured) > 100
    assert injured["minutes"].sum() == 0
    assert 0.85 < len(season.picks) / (300 * 37) < 0.98


def test_the_market_counts_only_earlier_rounds(planted):
    season = planted.season()
    earlier = season.before("20").points.group_by("option").agg(pl.col("points").sum())
    snapshot = season.market.filter(round="20").join(earlier, left_on="player", right_on="option")
    assert snapshot["season_points"].to_list() == snapshot["points"].to_list()


def test_skill_shows_in_history_and_in_points(planted):
    season = planted.season()
    for record in (season.history, season.picks.join(season.points, on=["round", "option"])):
        means = record.group_by("participant").agg(pl.col("points").mean())
        skilled = means.join(planted.people, on="participant")
        assert skilled.select(pl.corr("points", "skill")).item() > 0.1


def test_people_who_write_alike_pick_alike_only_when_planted(planted, unplanted):
    assert agreement_gap(planted, "group") > 0.03
    assert herding_gap(planted) > 0.08
    assert abs(agreement_gap(unplanted, "group")) < 0.01
    assert abs(herding_gap(unplanted)) < 0.04
    assert_frame_equal(planted.tables["picks"], unplanted.tables["picks"])


def test_strength_scales_the_shared_mistakes():
    zero, weak, strong = (
        agreement_gap(simulate(strength=strength, posts=0), "group") for strength in (0, 0.7, 3)
    )
    assert abs(zero) < 0.01 < weak < strong / 2


def test_without_an_effect_no_post_depends_on_a_pick():
    weak, strong = (simulate(**SMALL, effect="none", strength=n).tables for n in (0, 3))
    assert not weak["picks"].equals(strong["picks"])
    assert_frame_equal(weak["posts"], strong["posts"])


def test_most_people_post_before_round_one_and_a_few_post_a_lot(planted):
    posts = planted.tables["posts"]
    early = posts.filter(pl.col("time") < planted.season().deadline("1"))
    counts = posts["participant"].value_counts()["count"]
    assert len(posts) == 15_000
    assert (early["participant"].value_counts()["count"] >= 10).sum() >= 270
    assert counts.max() > 8 * counts.median()
    assert len(early) < 0.6 * len(posts)


def test_word_frequencies_follow_zipfs_law(planted):
    words = planted.tables["posts"]["text"].str.split(" ").explode()
    counts = words.value_counts(sort=True)["count"].to_numpy()
    slope, _ = np.polyfit(np.log(np.arange(50, 5_000)), np.log(counts[50:5_000]), 1)
    assert len(counts) > 10_000
    assert -1.4 < slope < -0.9


def test_a_stated_captain_is_the_authors_next_pick(planted):
    season = planted.season()
    stated = (
        planted.tables["posts"]
        .with_columns(name=pl.col("text").str.extract(r"(\w+) \(C\)"))
        .join(season.players, on="name", maintain_order="left")
        .join_asof(season.rounds, left_on="time", right_on="deadline", strategy="forward")
        .select("participant", "round", option="player")
    )
    picks = pl.concat([planted.tables["picks"], planted.open_picks])
    assert len(stated.join(picks, on=stated.columns)) == len(stated) > 30


def test_there_is_enough_early_talk_to_find_who_has_a_strategy(planted):
    early = planted.tables["posts"].filter(pl.col("time") < planted.season().deadline("1"))
    talk = pl.col("text").str.contains("(?i)captain|armband").cast(int)
    counts = early.group_by("participant").agg(talk.sum(), pl.len())
    people = counts.join(planted.people, on="participant")
    found = binom.sf(people["text"] - 1, people["len"], 0.06) < 0.05
    assert (found == (people["type"] != "neither").to_numpy()).mean() > 0.9


@pytest.mark.parametrize("posts", [0, 1])
def test_the_smallest_season_works(posts):
    simulation = simulate(participants=1, posts=posts, rounds=2)
    assert simulation.season().rounds["round"].to_list() == ["1", "2"]
    assert len(simulation.tables["posts"]) == posts


@pytest.mark.parametrize(
    "bad",
    [{"effect": "huge"}, {"participants": 0}, {"posts": 10**9}, {"turnout": np.nan}, {"seed": -1}],
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        simulate(**bad)
