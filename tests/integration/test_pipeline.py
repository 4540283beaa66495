"""Whole goals, from imported files to results, in one process."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

import smartcrowd as sc
from smartcrowd.backtest.results import Backtest
from smartcrowd.events import reports
from smartcrowd.events.outputs import Portrait, Ranked
from smartcrowd.fpl.advice.replay import Replay
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.plain import plain
from smartcrowd_services.runtime.questions import Questions
from tests.simulated import SETTINGS, bring, tiny_tables

TABLES = tiny_tables()
DEADLINES = dict(TABLES["rounds"]["round", "deadline"].rows())


def stocked(folder, tables):
    home = Home(Config(folder / "home"))
    bring(home, tables, folder / "files")
    return home


def ask(home):
    return Questions(home.store, settings=SETTINGS)


def stages_done_for(home, job):
    began = datetime.now(UTC)
    run = home.submit({job.goal: job})
    home.wait(run)
    return Counter(step.stage for step in reports.steps_of(home.store, run) if step.started > began)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return stocked(tmp_path_factory.mktemp("whole"), TABLES)


def test_the_library_gives_the_stores_backtest(whole):
    stored = whole.result(ask(whole).backtest(), Backtest)
    season = sc.make_season(**{name: frame for name, frame in TABLES.items() if name != "posts"})
    fitted = sc.cluster(sc.embed(TABLES["posts"], season, SETTINGS), SETTINGS)
    fitted = sc.classify(TABLES["posts"], season, fitted, SETTINGS)
    assert plain(sc.score(season, fitted, settings=SETTINGS)) == plain(stored)
    assert {"smartcrowd", "strategy-diverse"} <= {row.name for row in stored.methods}


def test_scrambling_what_was_not_yet_known_changes_neither_crowd_nor_advice(whole, tmp_path):
    late = pl.col("time") >= DEADLINES["3"]
    unplayed = pl.col("round").cast(int) >= 3

    def shuffled(column, where):
        return pl.when(where).then(pl.col(column).shuffle(1).over(where)).otherwise(column)

    scrambled = stocked(
        tmp_path,
        TABLES
        | {
            "posts": TABLES["posts"]
            .with_columns(shuffled("text", late))
            .filter(~late | (pl.int_range(pl.len()) % 3 > 0)),
            "picks": TABLES["picks"].with_columns(shuffled("option", unplayed)),
            "points": TABLES["points"].with_columns(shuffled("points", unplayed)),
            "fixtures": TABLES["fixtures"].with_columns(shuffled("home_goals", unplayed)),
            "ballots": TABLES["ballots"].filter(~late),
            "market": TABLES["market"].filter(~late),
        },
    )

    def answers(home, round_id):
        advice = home.result(ask(home).advice(round_id, "smartcrowd"), Ranked)
        return plain([advice, home.result(ask(home).crowd(round_id), Portrait)])

    assert answers(scrambled, "3") == answers(whole, "3")
    assert answers(scrambled, "4") != answers(whole, "4")


def test_replay_gives_each_deadlines_own_advice(whole):
    week = whole.result(ask(whole).replay(), Replay).weeks[2]
    assert stages_done_for(whole, ask(whole).advice("3")) == {"survey": 1}
    ranking = whole.result(ask(whole).advice("3"), Ranked).ranking
    assert (week.gameweek, week.captain) == ("3", ranking.players[0].player)


def test_new_posts_cost_only_their_own_week_and_end_as_a_fresh_home_would(whole, tmp_path):
    new = pl.col("time").is_between(DEADLINES["4"] - timedelta(hours=30), DEADLINES["4"])
    home = stocked(tmp_path, TABLES | {"posts": TABLES["posts"].filter(~new)})
    first = stages_done_for(home, ask(home).advice("5"))
    assert bring(home, {"posts": TABLES["posts"].filter(new)}, tmp_path / "new").added["posts"]
    second = stages_done_for(home, ask(home).advice("5"))
    assert first["classify-posts"] > 4
    assert second["classify-posts"] == second["count-words"] == 1
    assert "train-words" not in second
    assert not stages_done_for(home, ask(home).advice("5"))
    assert plain(home.result(ask(home).crowd("5"), Portrait)) == plain(
        whole.result(ask(whole).crowd("5"), Portrait)
    )


def test_advice_for_an_open_round_sees_nothing_later_than_now(whole, monkeypatch):
    now = TABLES["ballots"].filter(round="3")["time"].median()
    monkeypatch.setattr(clock, "now", lambda: now)
    live = whole.result(ask(whole).advice(), Ranked)
    final = whole.result(ask(whole).advice("2"), Ranked)
    assert (live.ranking.round, final.ranking.round) == ("3", "2")
    assert 0 < len(live.sources) < len(TABLES["ballots"].filter(round="3"))
    assert live.sources["time"].max() < now


def test_posts_under_handles_count_for_their_owners(whole, tmp_path):
    handle = "@" + pl.col("participant") + "_fpl"
    renamed = {
        "posts": TABLES["posts"].with_columns(participant=pl.col("participant") + "_fpl"),
        "participants": TABLES["participants"].with_columns(handles=pl.concat_list(handle)),
    }
    home = stocked(tmp_path, TABLES | renamed)
    linked, direct = (h.result(ask(h).advice("4", "smartcrowd"), Ranked) for h in (home, whole))
    assert plain(linked) == plain(direct)
    stated = home.result(ask(home).advice("4"), Ranked).sources.drop_nulls("post")["participant"]
    assert len(stated) > 0
    assert set(stated) <= set(TABLES["participants"]["participant"])


def test_a_backtest_says_when_it_used_posts_without_a_time(tmp_path):
    home = stocked(tmp_path, TABLES | {"posts": TABLES["posts"].with_columns(time=None)})
    result = home.result(ask(home).backtest(), Backtest)
    assert "3,000 posts have no time" in result.notes[0]
    assert "smartcrowd" in {row.name for row in result.methods}
    with pytest.raises(sc.MissingInputError):
        home.result(ask(home).crowd(), Portrait)
