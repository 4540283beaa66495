"""A real season, played back to real workers, with nobody at the keyboard."""

from contextlib import closing
from functools import partial
from threading import Event

import polars as pl
import pytest

from smartcrowd.events import reports, runs
from smartcrowd.events.jobs import WORKERS
from smartcrowd.events.tables import State
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.fetching import read_fetching
from smartcrowd.store.live_advice import final_advice
from smartcrowd.store.store import open_store
from smartcrowd_services.cli.data import import_paths
from smartcrowd_services.runtime import clock
from tests.live.fpl import LEAGUE, UPDATING
from tests.live.recorded import read_body
from tests.live.world import HOUR, opened_world, picks_in, points_in, stored, until
from tests.loopback import Answer
from tests.processes import Site, eventually

pytestmark = pytest.mark.full

SEASON = "2025-26"
PLAYED, CORRECTED, CANCELLED = 6, 4, 7
TABLES = ("rounds", "players", "fixtures", "market", "points", "picks", "history")
SOON = {"Retry-After": "0.1"}


def hang():
    Event().wait(4)
    return Answer(status=504)


#: What goes wrong just after each deadline.
FAULTS = {
    1: [("picks", Answer(UPDATING, 503, SOON))] * 4,
    2: [("bootstrap", Answer(UPDATING)), ("/1009/event", Answer(UPDATING))],
    3: [("/1005/event", Answer(status=429, headers=SOON))] * 3,
    5: [("/1020/event", hang)],
}


@pytest.fixture
def body(real_data):
    return partial(read_body, real_data)


@pytest.fixture
def files(home, real_data):
    import_paths(home, [real_data / "seasons" / SEASON, real_data / "panels/league29-2025-26"])
    return {name: stored(home.store, name) for name in TABLES}


@pytest.fixture
def world(tmp_path, monkeypatch, files, body):
    recorded = {week: body(f"event_{week}_live") for week in (2, 3, 6)} | {
        "bootstrap": body("bootstrap-static_season_end"),
        "fixture": body("fixtures")[0] | {"stats": []},
        "entry": body("entry"),
        "history": body("entry_history"),
        "picks": body("picks_normal_gw10"),
        "standings": body("standings_private_last_page"),
    }
    # Besides the league's own: one who joins late, with a new chip, and one who will be deleted.
    copied = files["picks"].filter(participant="f0001")
    late = copied.filter(~pl.col("round").is_in(["1", "2"])).with_columns(chip=pl.lit("mystery"))
    extras = [
        f.with_columns(participant=pl.lit(n)) for n, f in {"late": late, "gone": copied}.items()
    ]
    tables = files | {"picks": pl.concat([files["picks"], *extras])}
    with opened_world(tmp_path, monkeypatch, tables, recorded) as opened:
        opened.fpl.page_size = 20
        next(iter(opened.fpl.players.values()))["position"] = "AM"
        yield opened


class Host:
    def __init__(self, site, store, world):
        self.site, self.store, self.world = site, store, world

    def live_until(self, instant):
        """Moves the clock, and then past each pause that a fault has caused."""
        self.world.go_to(instant)
        eventually(lambda: not read_fetching(self.store).is_due(clock.now()))
        if (state := read_fetching(self.store)).behind:
            self.live_until(state.due)

    def recomputations(self):
        return sum(step.stage == "compare-methods" for step in reports.all_steps(self.store))

    def await_recomputation(self, number):
        eventually(lambda: self.recomputations() >= number and not runs.active_runs(self.store))
        assert self.recomputations() == number

    def await_message(self, event, week):
        eventually(lambda: str(week) in [one.get("gameweek") for one in self.world.heard(event)])


@pytest.fixture
def host(tmp_path, world, redis):
    pace = {"TRIGGER_SECONDS": 1, "REQUEST_TIMEOUT_SECONDS": 3}
    with (
        closing(Site(tmp_path / "site", BROKER_URL=redis.url, **world.settings, **pace)) as site,
        closing(open_store(site.home)) as store,
    ):
        for name in (*WORKERS, "ingestion"):
            site.start("worker", name)
        site.start("scheduler")
        site.start("scheduler")
        site.run("follow", "league", LEAGUE, "--no-fetch")
        yield Host(site, store, world)


def play(host, week):
    fpl = host.world.fpl
    host.live_until(fpl.deadlines[week] - 2.9 * HOUR)
    host.await_message("advice", week)
    fpl.faults = list(FAULTS.get(week, ()))
    host.live_until(fpl.deadlines[week] + HOUR / 4)
    assert not fpl.faults
    host.live_until(fpl.confirmed(week) + HOUR)


def test_a_season_looks_after_itself(host, world, files, body):
    fpl, store = world.fpl, host.store
    haaland = fpl.points[CORRECTED]["223094"]
    haaland["points"] -= 3
    for week in range(1, PLAYED + 1):
        play(host, week)
        host.await_recomputation(week + (week > CORRECTED))
        if week == CORRECTED:
            haaland["points"] += 3
            host.live_until(clock.now() + 7 * HOUR)
            host.await_recomputation(week + 1)
            gone = next(entry for entry, who in fpl.entries.items() if who == "gone")
            del fpl.entries[gone]

    of_league = pl.col("participant").str.split("-").list.last().cast(pl.Int32) < int(gone)
    fetched = stored(store, "picks")
    expected = picks_in(until(files["picks"], PLAYED), fpl, SEASON)
    assert picks_in(fetched.filter(of_league)) == expected
    assert fetched.filter(chip="mystery")["round"].to_list() == ["3", "4", "5", "6"]
    assert points_in(stored(store, "points")) == points_in(until(files["points"], PLAYED))

    for match in (match for match in fpl.fixtures if match["round"] == str(CANCELLED)):
        match.update(round=None, kickoff=None)
    fpl.points[CANCELLED].clear()
    play(host, CANCELLED)
    assert stored(store, "fixtures")["round"].null_count() == 10

    kept = read_catalog(store).within(SEASON)
    new = {name: Answer(body(f"{name}_2026-27")) for name in ("bootstrap-static", "fixtures")}
    world.fpl = lambda request: new[request.path.strip("/")]
    host.live_until(fpl.deadlines[38] + 90 * 24 * HOUR)
    eventually(lambda: world.heard("rollover") and not runs.active_runs(store))
    assert read_catalog(store).within(SEASON) == kept
    assert read_catalog(store).seasons() == [SEASON, "2026-27"]

    assert host.recomputations() == PLAYED + 1
    assert {run.state for run in reports.recent_runs(store, limit=999)} <= {
        State.DONE,
        State.RUNNING,
    }
    given = {int(one.round): one.given for one in final_advice(store, SEASON)}
    assert all(given[week] < fpl.deadlines[week] for week in range(1, CANCELLED + 1))
    assert [one["gameweek"] for one in world.heard("advice")] == list("1234567")
    assert [one["gameweek"] for one in world.heard("recap")] == list("123456")
    assert not world.heard("failure")
    assert not [line for line in host.site.logs() if line["level"].lower() == "error"]
