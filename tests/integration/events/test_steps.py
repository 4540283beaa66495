from concurrent.futures import ThreadPoolExecutor

import pytest

from smartcrowd.events import steps
from smartcrowd.events.steps import MAX_ATTEMPTS, Message
from smartcrowd.events.tables import State
from tests.toy_runs import LONG, OVER, do, start, step_of


def test_of_many_claims_one_succeeds(store):
    run, key = start(store, goal="a")
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(lambda _: steps.claim(store, key, LONG), range(16)))
    [held] = filter(None, claims)
    assert held.job().shard.part == "a"
    assert step_of(store, run).attempts == 1


def test_a_lease_that_runs_out_offers_the_step_again(store):
    _, key = start(store, goal="a")
    steps.claim(store, key, OVER)
    assert steps.overdue(store) == []
    steps.expire_leases(store)
    assert steps.overdue(store) == [Message("embedding", key)]


def test_a_renewed_lease_holds(store):
    _, key = start(store, goal="a")
    steps.renew(store, steps.claim(store, key, OVER), LONG)
    steps.expire_leases(store)
    assert steps.claim(store, key, LONG) is None


def test_a_holder_that_was_replaced_can_change_nothing(store):
    run, key = start(store, goal="a")
    late = steps.claim(store, key, OVER)
    steps.expire_leases(store)
    steps.claim(store, key, LONG)
    before = step_of(store, run)
    steps.finish(store, late, State.DONE, output="stale")
    steps.release(store, late)
    assert step_of(store, run) == before


def test_late_work_counts_if_nobody_has_taken_over(store):
    run, key = start(store, goal="a")
    late = steps.claim(store, key, OVER)
    steps.expire_leases(store)
    steps.finish(store, late, State.DONE, output="late")
    assert step_of(store, run).state == State.DONE


@pytest.mark.parametrize(("ending", "state"), [("done", "done"), ("failed", "ready")])
def test_a_stray_heartbeat_does_not_revive_an_attempt(store, ending, state):
    run, key = start(store, goal="a")
    held = steps.claim(store, key, LONG)
    steps.finish(store, held, State(ending))
    steps.renew(store, held, LONG)
    assert step_of(store, run).state == state


def test_a_step_that_keeps_crashing_is_given_up(store):
    run, key = start(store, goal="a")
    for _ in range(MAX_ATTEMPTS):
        assert step_of(store, run).state == State.READY
        do(store, key, state=State.FAILED, error="Boom.")
    assert (step_of(store, run).state, step_of(store, run).error) == (State.FAILED, "Boom.")


def test_a_step_that_keeps_killing_its_worker_is_given_up(store):
    run, key = start(store, goal="a")
    for _ in range(MAX_ATTEMPTS):
        assert steps.claim(store, key, OVER)
        steps.expire_leases(store)
    assert step_of(store, run).state == State.FAILED
    assert "worker died" in step_of(store, run).error


def test_an_interrupted_attempt_is_not_counted(store):
    _, key = start(store, goal="a")
    steps.release(store, steps.claim(store, key, LONG))
    assert steps.claim(store, key, LONG).attempt == 1


def test_an_error_may_quote_any_characters(store):
    run, key = start(store, goal="a")
    do(store, key, state=State.REFUSED, error="caf\udce9.csv: \0 é")
    assert step_of(store, run).error == r"caf\udce9.csv: \0 é"
