import pytest

from smartcrowd.events import reports, runs, steps
from smartcrowd.store.fetching import read_fetching
from smartcrowd_services.evaluation.handlers import HANDLERS
from smartcrowd_services.ingestion.live import turns
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.duties import fetch_if_due, recompute, trigger
from smartcrowd_services.runtime.webhook import Message, body_of, send_once
from tests.live.fpl import LEAGUE, UPDATING
from tests.live.world import HOUR, until
from tests.loopback import Answer
from tests.simulated import bring


def settle(home):
    """Triggers until there is nothing more to do."""
    trigger(home)
    while runs.active_runs(home.store):
        home.work_off()
        trigger(home)


def recomputations(home):
    return sum("backtest" in run.goals for run in reports.recent_runs(home.store, limit=999))


def fetch_when_due(home):
    if due := fetch_if_due(home):
        home.wait(due)


def test_nothing_is_fetched_unless_it_was_asked_for(run, home, world):
    assert trigger(home) is None
    run("fetch")
    world.after(1)
    assert fetch_if_due(home) is None


def test_a_week_is_recomputed_once_it_is_whole_and_again_if_it_is_corrected(run, home, world):
    def look(hours):
        world.wait(hours * HOUR)
        fetch_when_due(home)
        started = {recompute(home), recompute(home)}
        assert len(started) == 1
        return recomputations(home)

    run("follow", "league", LEAGUE)
    assert [look(0), look(30), look(19)] == [1, 1, 1]
    # After downtime, the points come at once, but the picks only after maintenance.
    world.after(2)
    world.fpl.faults = [("picks", Answer(UPDATING))]
    assert [look(0), look(0.2), look(7)] == [1, 2, 2]
    next(iter(world.fpl.points[1].values()))["points"] += 1
    assert [look(7), look(7)] == [3, 3]


def test_imported_files_are_recomputed_too(home, tables, tmp_path):
    seen = set()
    for week in (1, 2):
        bring(home, {name: until(tables[name], week) for name in ("picks", "points")}, tmp_path)
        seen |= {trigger(home), trigger(home)}
    assert len(seen) == recomputations(home) == 2


def test_looks_follow_a_deadline_that_moves(run, home, world):
    run("follow", "team", "1001")
    world.fpl.deadlines[1] = moved = clock.now().replace(microsecond=0) + 11.3 * HOUR
    looks = []
    while (due := read_fetching(home.store).due) < moved + HOUR / 4:
        looks.append((due - moved).total_seconds() / 60)
        world.go_to(due)
        fetch_when_due(home)
    assert {-180, -60, -15} <= set(looks)
    assert len(looks) < 9
    assert world.asked("picks") == ["/entry/1001/event/1/picks/"]


def test_a_crashed_turn_is_not_the_last(run, home, world, monkeypatch):
    run("follow", "team", "1001", "--no-fetch")
    with monkeypatch.context() as broken:
        broken.setattr(steps, "MAX_ATTEMPTS", 1)
        broken.setattr(turns, "store_answers", None)
        fetch_when_due(home)
        fetch_when_due(home)
    assert "failed" in read_fetching(home.store).problem
    world.wait(HOUR)
    fetch_when_due(home)
    assert read_fetching(home.store).problem is None


@pytest.mark.full
def test_the_webhook_hears_of_each_thing_once(run, home, world):
    run("follow", "league", LEAGUE)
    world.refusals = [429]
    for hours in (-30, -23, -22, -2.9, -0.9, 1):
        world.go_to(world.fpl.deadlines[1] + hours * HOUR)
        settle(home)
    world.after(1)
    settle(home)
    settle(home)
    _, advice, recap = world.messages
    assert [one["event"] for one in world.messages] == ["reminder", "advice", "recap"]
    assert recap["points"] == world.fpl.points[1][advice["advice"]["captain"]]["points"]

    # It is too late for the reminder and the advice that downtime made it miss.
    world.after(2)
    settle(home)
    assert [one["event"] for one in world.messages[3:]] == ["recap"]


def test_the_webhook_hears_of_a_failed_run_and_a_long_outage(run, home, world, monkeypatch):
    monkeypatch.setattr(steps, "MAX_ATTEMPTS", 1)
    for job in HANDLERS:
        monkeypatch.setitem(HANDLERS, job, None)
    run("follow", "team", "1001")
    world.fpl.faults = [("", Answer(UPDATING))] * 9
    for hours in (7, 1, 2, 1):
        world.wait(hours * HOUR)
        settle(home)
    *failed, outage = world.messages
    assert "rank-players" in failed[0]["text"]
    assert len(failed) < recomputations(home) + 2
    assert "being updated" in outage["text"]


@pytest.mark.parametrize(("status", "delivered"), [(429, 1), (503, 1), (500, 0), (404, 0)])
def test_a_message_is_sent_again_only_if_it_cannot_have_been_posted(home, world, status, delivered):
    world.refusals = [status]
    for _ in range(3):
        send_once(home.store, world.settings["WEBHOOK_URL"], Message("recap", "1", "Hello"))
    assert len(world.messages) == delivered


def test_names_can_ping_nobody():
    message = Message("advice", "1", "<!channel> @everyone [a](b) <@1>")
    assert body_of(message, "discord") == {
        "content": r"\<!channel\> @everyone \[a\](b) \<@1\>",
        "allowed_mentions": {"parse": []},
    }
    assert "<" not in body_of(message, "slack")["text"]
