from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import polars as pl
import pytest

from smartcrowd.store import frames
from smartcrowd.store.catalog import Catalog, Part, Shard, change_catalog, read_catalog


def add_one(catalog):
    rows = catalog.rows().get("picks", 0) + 1
    return catalog.replacing("picks", "", [Part("picks", "", 0, "a" * 40, rows)])


def test_a_cause_is_applied_once(store):
    for cause in ("first", "second", "first"):
        change_catalog(store, cause, add_one)
    assert read_catalog(store).rows() == {"picks": 2}


def test_a_change_that_is_overtaken_is_made_again_on_top(store):
    seen = []

    def slow(catalog):
        seen.append(catalog.rows())
        change_catalog(store, "quick", add_one)
        return add_one(catalog)

    change_catalog(store, "slow", slow)
    assert seen == [{}, {"picks": 1}]
    assert read_catalog(store).rows() == {"picks": 2}


def test_of_many_writers_none_is_lost_and_none_repeated(store):
    causes = [f"cause {n // 2}" for n in range(40)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda cause: change_catalog(store, cause, add_one), causes))
    assert read_catalog(store).rows() == {"picks": 20}


def test_a_change_that_fails_leaves_no_trace_and_can_be_tried_again(store):
    with pytest.raises(ZeroDivisionError):
        change_catalog(store, "cause", lambda catalog: 1 / 0)
    assert read_catalog(store).parts == ()
    change_catalog(store, "cause", add_one)
    assert read_catalog(store).rows() == {"picks": 1}


def test_times_come_back_as_the_same_instant_in_utc(store):
    india = datetime(2025, 8, 1, 12, 0, 0, 1, timezone(timedelta(hours=5.5)))
    part = Part("posts", "2025-07-28", 0, "a" * 40, 1, india, india)
    change_catalog(store, "cause", lambda _: Catalog((part,)))
    [stored] = read_catalog(store).parts
    assert (stored, stored.first.tzinfo) == (part, UTC)


def test_a_big_bucket_is_split_and_a_shard_hides_later_posts(store, monkeypatch):
    monkeypatch.setattr(frames, "PART_ROWS", 3)
    times = [datetime(2025, 8, day, tzinfo=UTC) for day in range(1, 6)]
    parts = frames.write_parts(store, "posts", "", pl.DataFrame({"time": times}))
    assert [(p.rows, p.first.day, p.last.day) for p in parts] == [(3, 1, 3), (2, 4, 5)]
    known = frames.read_shard(store, Shard(parts[0].digest, before=times[2]))
    assert known["time"].to_list() == times[:2]
