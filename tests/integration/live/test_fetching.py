import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from smartcrowd.errors import InputError, RunError
from smartcrowd.store.follows import list_follows
from smartcrowd_services.ingestion.live import starting, storing, turns
from smartcrowd_services.ingestion.live.services import open_sources
from tests.live.fpl import LEAGUE, NOT_FOUND, UPDATING, Fpl
from tests.live.world import HOUR, SEASON, picks_in, points_in, simulated_tables, stored, until
from tests.loopback import Answer

SOON = {"Retry-After": "0.01"}


def assert_complete(home, world, tables, week):
    expected = picks_in(until(tables["picks"], week), world.fpl)
    assert picks_in(stored(home.store, "picks")) == expected
    assert points_in(stored(home.store, "points")) == points_in(until(tables["points"], week))


def test_a_league_comes_whole_with_its_earlier_weeks_and_nothing_is_asked_twice(
    run, home, world, tables
):
    world.after(2)
    run("follow", "league", f"https://fantasy.example/leagues/{LEAGUE}/standings/c")

    assert_complete(home, world, tables, 2)
    assert len(stored(home.store, "history")) == len(tables["history"])
    assert stored(home.store, "market")["round"].unique().to_list() == ["3"]
    assert "up to date" in run("fetch")
    assert max(Counter(world.asked()).values()) == 1
    assert not any({"Cookie", "Authorization"} & set(one.headers) for one in world.fpl_requests)


@pytest.mark.parametrize(("options", "teams"), [((), 12), (("--top", 7), 7)])
def test_every_page_is_read_or_just_the_top(run, world, options, teams):
    world.fpl.page_size = 5
    world.after(1)
    listed = run("follow", "league", LEAGUE, *options, "--json")
    assert listed["follows"][0]["teams"] == teams


def test_members_are_found_before_the_first_gameweek_and_late_joiners_abstain(run, home, world):
    late = world.fpl.entries["1001"]
    world.fpl.picks[2][late] = world.fpl.picks[3][late] = world.fpl.picks[1].pop(late)
    run("follow", "league", LEAGUE)
    assert "1001" not in stored(home.store, "participants")["entry"]

    world.after(2)
    run("fetch")
    assert stored(home.store, "picks", participant=f"fpl-{SEASON}-1001")["round"].to_list() == ["2"]
    assert not world.asked("/entry/1001/event/1/")


def test_the_panel_seats_only_proven_managers_and_keeps_nothing_of_the_rest(run, home, world):
    proven = ["1003", "1006", "1009"]
    for entry, who in world.fpl.entries.items():
        rank = 5_000 if entry in proven else 900_000
        world.fpl.history[who,] = world.fpl.history[who,].with_columns(rank=rank)
    assert "empty until gameweek 1" in run("follow", "panel", "--top", 2)

    world.after(1)
    run("fetch")
    assert stored(home.store, "participants")["entry"].to_list() == proven[:2]
    assert stored(home.store, "history")["participant"].n_unique() == 2
    assert not world.asked("/entry/1007/")


@pytest.mark.parametrize(
    "fault",
    [
        Answer(UPDATING, 503, SOON),
        Answer(UPDATING),
        Answer(status=429, headers=SOON),
        Answer({"picks": 3}),
        Answer(b"<html>Not Found</html>", 404),
    ],
    ids=["503", "bare string", "429", "wrong shape", "unknown path"],
)
def test_a_fetch_that_is_stopped_resumes(run, home, world, tables, fault):
    world.after(1)
    world.fpl.faults = [("/1004/event", fault)] * 4
    with pytest.raises(RunError, match="resumes"):
        run("follow", "league", LEAGUE)
    assert len(stored(home.store, "picks")) >= 3

    world.fpl.faults = []
    run("fetch")
    assert_complete(home, world, tables, 1)
    repeated = {path for path, times in Counter(world.asked()).items() if times > 1}
    assert repeated <= {"/entry/1004/event/1/picks/"}


def test_short_turns_and_a_crash_before_storing_lose_nothing(run, home, world, tables, monkeypatch):
    world.after(2)
    run("follow", "league", LEAGUE, "--no-fetch")
    store_delivery, crashes = storing.store_delivery, [None, KeyboardInterrupt]

    def unreliable(*arguments, **options):
        if crashes and (crash := crashes.pop(0)):
            raise crash
        return store_delivery(*arguments, **options)

    monkeypatch.setattr(storing, "store_delivery", unreliable)
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.15)
    with pytest.raises(AssertionError):
        run("fetch")
    run("fetch")
    assert_complete(home, world, tables, 2)
    assert max(Counter(world.asked()).values()) == 1


def test_workers_share_one_rate(home, world, monkeypatch):
    monkeypatch.setenv("SMARTCROWD_REQUESTS_PER_SECOND", "25")

    def ask(_):
        with open_sources(home.store) as sources:
            return [sources.fpl.get("entry/1001/") for _ in range(3)]

    began = time.monotonic()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(ask, range(3)))
    assert time.monotonic() - began >= 8 / 25


def test_a_long_pause_is_kept_by_everyone(run, world):
    world.fpl.faults = [("", Answer(status=429, headers={"Retry-After": "600"}))]
    with pytest.raises(RunError, match="429"):
        run("fetch")
    with pytest.raises(RunError, match="asked for a pause"):
        run("fetch")
    assert len(world.asked()) == 1


def test_a_deleted_team_keeps_its_weeks_and_is_not_asked_about_again(run, home, world):
    world.after(1)
    run("follow", "team", "1001", "1002")
    del world.fpl.entries["1001"]
    world.after(2)
    assert "Team 1001 has been deleted" in run("fetch")
    asked = world.asked("/1001/")

    world.after(3)
    run("fetch")
    assert world.asked("/1001/") == asked
    assert len(stored(home.store, "picks", participant=f"fpl-{SEASON}-1001")) == 1


def test_picks_that_are_published_late_are_asked_for_again(run, home, world):
    world.go_to(world.fpl.deadlines[1] + HOUR)
    world.fpl.faults = [("picks", NOT_FOUND)]
    run("follow", "team", "1001")
    assert stored(home.store, "picks").is_empty()

    world.wait(HOUR)
    run("fetch")
    assert len(stored(home.store, "picks")) == 1


def test_points_wait_until_they_are_confirmed(run, home, world):
    world.go_to(world.fpl.confirmed(1) - HOUR)
    run("fetch")
    assert stored(home.store, "points").is_empty()


def test_a_correction_is_found_even_behind_a_cache(run, home, world):
    world.after(3)
    run("fetch")
    world.fpl.faults = [("/event/2/live", Answer(world.fpl.live(2)))]
    player = next(iter(world.fpl.points[2]))
    world.fpl.points[2][player]["points"] = 41

    for hours in (1, 6, 19, 30):
        world.wait(hours * HOUR)
        run("fetch")
    assert stored(home.store, "points", round="2", option=player)["points"].item() == 41
    assert [len(world.asked(f"/event/{week}/live")) for week in (1, 2, 3)] == [2, 3, 3]


def test_the_summer_keeps_the_old_season_and_follows_no_stranger(run, home, world):
    world.after(4)
    run("follow", "league", LEAGUE)
    old = {
        name: stored(home.store, name) for name in ("picks", "points", "participants", "players")
    }
    world.fpl = Fpl(simulated_tables(1, years_later=1), world.fpl.now)
    world.fpl.ids = dict(zip(world.fpl.ids, reversed(world.fpl.ids.values()), strict=True))
    world.after(1)
    world.fpl_requests.clear()

    assert "smartcrowd follow league NEW_ID" in run("fetch")
    assert not world.asked("/entry/") + world.asked("/leagues")

    world.fpl.league = "78"
    assert run("follow", "league", "78", "--json")["notice"] is None
    for name, rows in old.items():
        assert stored(home.store, name, season=SEASON).equals(rows)
    new = stored(home.store, "picks", season="2020-21")
    expected = until(simulated_tables(1, years_later=1)["picks"], 1)
    assert picks_in(new) == picks_in(expected, world.fpl, "2020-21")
    assert set(new["participant"]).isdisjoint(old["picks"]["participant"])


def test_a_rollover_between_two_looks_brings_nobody_into_the_old_season(run, home, world):
    world.go_to(world.fpl.confirmed(4).replace(hour=0, minute=1) + 48 * HOUR)
    run("follow", "league", LEAGUE, "--no-fetch")
    world.fpl = Fpl(simulated_tables(1, years_later=1), world.fpl.now)
    world.wait(HOUR)
    home.output(turns.Fetch(0))
    assert not world.asked("/entry/")


def test_a_team_passes_to_the_participant_who_claims_it(run, home, world, tmp_path):
    world.after(1)
    run("follow", "team", "1001")
    (tmp_path / "participants.csv").write_text(f"participant,season,entry\nalice,{SEASON},1001\n")
    run("import", tmp_path / "participants.csv")
    world.after(2)
    run("fetch")
    for table in ("picks", "history", "participants"):
        assert set(stored(home.store, table)["participant"]) == {"alice"}
    assert len(stored(home.store, "picks")) == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("league", "5"), "no classic league 5"),
        (("league", "../5"), "not a league id"),
        (("league",), "Say which"),
        (("team", "1001", "9"), "no team 9"),
        (("team", "1001", "--top", "3"), "--top is for"),
        (("bluesky", "nobody.test"), "no public author"),
        (("bluesky", "a b&c"), "not a Bluesky handle"),
    ],
)
def test_a_bad_follow_is_refused_whole(run, home, words, message):
    with pytest.raises(InputError, match=message):
        run("follow", *words)
    assert not list_follows(home.store)


def test_a_huge_league_needs_a_top(run, world, monkeypatch):
    monkeypatch.setattr(starting, "MOST_TEAMS", 100)
    world.fpl.page_size = 2
    with pytest.raises(InputError, match="--top"):
        run("follow", "league", LEAGUE)


def test_an_unfollowed_team_is_left_alone(run, world):
    run("follow", "team", "1001")
    run("unfollow", "team", "1001")
    world.after(1)
    run("fetch")
    assert not world.asked("picks")
    with pytest.raises(InputError, match="not followed"):
        run("unfollow", "panel")
