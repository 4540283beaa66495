from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from smartcrowd.errors import InputError, MissingInputError, RunError
from smartcrowd.events import reports, runs
from smartcrowd.events.agenda import Agenda, Fit, View
from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.events.tables import RUNS, State
from smartcrowd.settings import Settings
from smartcrowd.store.catalog import Catalog, Shard
from tests.toy_runs import do, start, step_of

SURVEY = Survey("backtest", Catalog(()), "", Settings())
SHARDS = (Shard("a"), Shard("b"), Shard("c"))
FIT = Fit(datetime(2025, 8, 1, tzinfo=UTC), SHARDS, SHARDS, "authors")
AGENDA = Agenda((View("season", (FIT,)),), ("multi-view",), ("random", "smartcrowd"))


def surveyed(store):
    run = runs.submit(store, {"backtest": SURVEY}, "code")
    [opening] = runs.advance(store, run)
    return run, do(store, opening.key, AGENDA)


def state_of(store, run):
    return reports.find_run(store, run).state


def result(store, run, goal="goal"):
    return store.artifacts.load(reports.result_of(store, run, goal), str)


def test_the_same_goals_and_code_are_the_same_run(store):
    ids = [runs.submit(store, {"backtest": SURVEY}, code) for code in ("old", "new", "old")]
    assert ids[0] == ids[2] != ids[1]
    assert len(reports.recent_runs(store, limit=9)) == 2


def test_a_stage_waits_for_the_last_shard_before_it(store):
    _, sent = surveyed(store)
    counting = [message.key for message in sent if message.worker == "embedding"]
    assert [len(do(store, key, key)) for key in counting] == [0, 0, 1]


def test_racing_workers_and_sweeps_send_each_step_once(store):
    run, messages = surveyed(store)
    sent = []

    def work(message):
        return do(store, message.key, message.key) + runs.advance(store, run)

    with ThreadPoolExecutor(4) as pool:
        while messages:
            sent += [message.key for message in messages]
            messages = [message for batch in pool.map(work, messages) for message in batch]
    _, *done = reports.steps_of(store, run)
    assert sorted(sent) == sorted(step.key for step in done)
    assert state_of(store, run) == State.DONE
    assert (done[-1].stage, done[-1].key) == ("compare-methods", result(store, run, "backtest"))


def test_runs_share_a_step_and_a_done_one_is_not_repeated(store):
    (first, key), (second, _) = start(store, goal="a"), start(store, other="a")
    assert runs.runs_of(store, key) == sorted([first, second])
    do(store, key, "counted")
    third, _ = start(store, later="a")
    assert {state_of(store, run) for run in (first, second, third)} == {State.DONE}
    assert (result(store, third, "later"), step_of(store, third).attempts) == ("counted", 1)


@pytest.mark.parametrize(
    ("ending", "error", "state"),
    [(State.SKIPPED, MissingInputError, State.DONE), (State.REFUSED, InputError, State.FAILED)],
)
def test_a_goal_with_no_result_gives_its_reason_and_stops_no_other(store, ending, error, state):
    run, bad, good = start(store, bad="a", goal="b")
    do(store, bad, state=ending, error="No posts.")
    with pytest.raises(RunError, match="not reached"):
        result(store, run)
    do(store, good, "counted")
    with pytest.raises(error, match="No posts"):
        result(store, run, "bad")
    assert (result(store, run), state_of(store, run)) == ("counted", state)


def test_a_failed_run_can_be_tried_again(store):
    run, key = start(store, goal="a")
    do(store, key, state=State.REFUSED, error="Not now.")
    assert reports.failures(store, run) == ["Not now."]
    runs.retry(store, run)
    assert [message.key for message in runs.advance(store, run)] == [key]
    do(store, key, "counted")
    assert (result(store, run), reports.failures(store, run)) == ("counted", [])


def test_a_failed_run_stays_failed_when_another_mends_its_step(store):
    failed, key = start(store, goal="a")
    do(store, key, state=State.REFUSED, error="Not now.")
    start(store, other="a")
    do(store, key, "counted")
    with pytest.raises(InputError, match="Not now"):
        result(store, failed)


def test_the_last_good_result_outlives_a_failure(store):
    for name, state in (("a", State.DONE), ("b", State.DONE), ("c", State.REFUSED)):
        do(store, start(store, goal=name)[1], name, state, error="No.")
    assert store.artifacts.load(reports.latest_results(store)["goal"].output, str) == "b"


def test_a_run_that_cannot_be_planned_fails_instead_of_blocking_the_sweep(store):
    run, _ = start(store, goal="a")
    retired = '{"goal": {"is": "smartcrowd.events.jobs:Retired", "of": {}}}'
    with store.engine.begin() as connection:
        connection.execute(RUNS.update().values(goals=retired))
    assert runs.advance(store, run) == runs.active_runs(store) == []
    with pytest.raises(RunError, match="could not be planned"):
        result(store, run)


@pytest.mark.parametrize("typed", ["0123456789abcdef", "", "a\0", "\udce9"])
def test_an_unknown_run_is_not_found(store, typed):
    assert reports.find_run(store, typed) is None
