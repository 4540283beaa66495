import io
import os
from datetime import UTC, datetime, timedelta

import polars as pl

from smartcrowd.events import cleaning, reports, steps
from smartcrowd.events.cleaning import purge_derived, remove_unused
from smartcrowd.events.tables import RUNS, State
from smartcrowd.store.catalog import Shard, change_catalog, read_catalog
from smartcrowd.store.frames import read_table, write_parts
from tests.toy_runs import LONG, do, start, step_of

WEEK = timedelta(days=7)


def clean(store, *, days=0, **options):
    later = datetime.now(UTC) + timedelta(days=days)
    return remove_unused(store, keep=WEEK, now=later, **options)


def files(store):
    return {path.name for path in store.artifacts.folder.glob("*/*")}


def run_ids(store):
    return {run.id for run in reports.recent_runs(store, limit=99)}


def upload(store, text):
    return store.artifacts.put(io.BytesIO(text.encode()))


def finished(store, name, value=None):
    run, key = start(store, goal=name)
    do(store, key, value or name)
    return run


def posting(store, text):
    def change(catalog):
        parts = write_parts(store, "posts", "", pl.DataFrame({"text": [text]}))
        return catalog.replacing("posts", "", parts)

    return change


def test_old_runs_go_but_the_latest_result_stays_with_what_it_refers_to(store):
    finished(store, "old")
    referred = upload(store, "referred")
    latest = finished(store, "new", Shard(referred))
    assert clean(store, days=6) == cleaning.Removed(0, 0, 0)
    removed = clean(store, days=8)
    assert (removed.runs, removed.steps, run_ids(store)) == (1, 1, {latest})
    assert files(store) == {referred, reports.result_of(store, latest, "goal")}


def test_asking_again_keeps_a_run(store):
    wanted, _, latest = (finished(store, name) for name in "abc")
    with store.engine.begin() as connection:
        connection.execute(RUNS.update().values(asked=datetime.now(UTC) - 2 * WEEK))
    start(store, goal="a")
    clean(store)
    assert run_ids(store) == {wanted, latest}


def test_a_busy_home_keeps_only_its_newest_runs(store, monkeypatch):
    monkeypatch.setattr(cleaning, "MOST_RUNS", 2)
    made = [finished(store, name) for name in "abcd"]
    assert clean(store).runs == 0
    clean(store, days=1)
    assert run_ids(store) == set(made[2:])


def test_an_upload_stays_until_its_run_is_done(store):
    staged = upload(store, "rows")
    _, key = start(store, goal=staged)
    clean(store, days=30)
    assert files(store) == {staged}
    do(store, key, "imported")
    clean(store, days=1)
    assert staged not in files(store)


def test_an_interrupted_command_leaves_nothing_for_ever(store):
    start(store, goal=upload(store, "rows"))
    (store.artifacts.folder / "tmp123").mkdir()
    (store.artifacts.folder / "tmp123" / "draft").touch()
    clean(store, abandoned=True)
    assert len(files(store)) == 2
    clean(store, days=8, abandoned=True)
    assert run_ids(store) == files(store) == set()


def test_a_long_step_keeps_what_it_has_written(store):
    _, key = start(store, goal="a")
    steps.claim(store, key, 2 * WEEK)
    draft = upload(store, "not listed yet")
    clean(store, days=8, abandoned=True)
    assert files(store) == {draft}


def test_a_replaced_part_outlives_its_readers_and_a_listed_one_never_goes(store):
    change_catalog(store, "first", posting(store, "first"))
    [old] = read_catalog(store).parts
    os.utime(store.artifacts.path(old.digest), (0, 0))
    change_catalog(store, "second", posting(store, "second"))
    clean(store)
    assert old.digest in files(store)
    clean(store, days=999)
    assert files(store) == {part.digest for part in read_catalog(store).parts}


def test_a_purge_from_inside_a_step_leaves_only_the_catalog_and_that_run(store):
    change_catalog(store, "first", posting(store, "first"))
    finished(store, "done")
    start(store, goal=upload(store, "waiting"))
    run, key = start(store, forget="somebody")
    held = steps.claim(store, key, LONG)
    purge_derived(store, keep_run=run)
    assert files(store) == {part.digest for part in read_catalog(store).parts}
    steps.finish(store, held, State.DONE, output=store.artifacts.save("forgotten"))
    assert (run_ids(store), step_of(store, run).state) == ({run}, State.DONE)


def test_a_purge_does_not_rob_an_import_that_is_under_way(store):
    purges = iter([True])

    def importing(catalog):
        changed = posting(store, "new")(catalog)
        if next(purges, False):
            purge_derived(store, keep_run=None)
        return changed

    change_catalog(store, "import", importing)
    assert read_table(store, read_catalog(store), "posts")["text"].to_list() == ["new"]
