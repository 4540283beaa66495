from datetime import UTC, datetime, timedelta

from smartcrowd.store import cast_ballots as box
from smartcrowd.store import idempotency, members
from smartcrowd.store.cast_ballots import Ballot

NOON = datetime(2025, 8, 15, 12, tzinfo=UTC)
PAUSE = timedelta(seconds=4)


def test_one_batch_is_counted_at_a_time_with_a_pause_between(store):
    first, second = (Ballot("2025-26", "1", who, NOON, "7") for who in "ab")
    box.cast(store, first)
    box.gather_batch(store, NOON, pause=PAUSE)
    for ballot in (first, second):
        box.cast(store, ballot)
    box.gather_batch(store, NOON + 2 * PAUSE, pause=PAUSE)
    assert box.uncounted_batches(store) == {NOON: [first]}

    box.mark_counted(store, NOON)
    box.gather_batch(store, NOON + PAUSE / 2, pause=PAUSE)
    assert box.uncounted_batches(store) == {}
    box.gather_batch(store, NOON + 2 * PAUSE, pause=PAUSE)
    assert box.uncounted_batches(store) == {NOON + 2 * PAUSE: [second]}


def test_a_new_link_keeps_the_name_and_erasure_keeps_nothing(store):
    participant, old = members.issue_link(store, None, "A name")
    _, new = members.issue_link(store, participant)
    assert members.member_with(store, old) is None
    assert members.member_with(store, new).name == "A name"
    box.cast(store, Ballot("2025-26", "1", participant, NOON, "7"))
    assert members.erase_member(store, participant) == 2
    assert members.list_members(store, limit=9) == box.latest_ballots(store, limit=9) == []


def test_the_first_use_of_an_idempotency_key_stands_until_it_expires(store, monkeypatch):
    for run in ("first", "second"):
        idempotency.remember(store, "key", "request", run)
    assert idempotency.recall(store, "key") == ("request", "first")
    monkeypatch.setattr(idempotency, "LIFETIME", timedelta(0))
    assert idempotency.recall(store, "key") is None
