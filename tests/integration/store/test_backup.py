from contextlib import closing
from datetime import UTC, datetime

import polars as pl
import pytest

from smartcrowd.errors import InputError
from smartcrowd.store.artifacts import Artifacts
from smartcrowd.store.backup import back_up, restore
from smartcrowd.store.catalog import change_catalog, read_catalog
from smartcrowd.store.forgotten import add_marks, marks_of, read_forgotten
from smartcrowd.store.frames import read_table, write_parts
from smartcrowd.store.live_advice import GivenAdvice, final_advice, record_advice
from smartcrowd.store.store import open_store

ADVICE = GivenAdvice("2025-26", "1", datetime(2025, 8, 1, 9, 30, 0, 5, UTC), {"captain": "7"})


def post(store, text):
    parts = write_parts(store, "posts", "", pl.DataFrame({"text": [text]}))
    change_catalog(store, text, lambda catalog: catalog.replacing("posts", "", parts))


def texts(store):
    return read_table(store, read_catalog(store), "posts")["text"].to_list()


@pytest.fixture
def backup(store, tmp_path):
    post(store, "kept")
    record_advice(store, ADVICE)
    back_up(store, tmp_path / "backup")
    return tmp_path / "backup"


def test_a_backup_restores_into_a_new_home(backup, tmp_path):
    with closing(open_store(tmp_path / "new")) as new:
        restore(backup, new)
        assert texts(new) == ["kept"]
        assert final_advice(new, "2025-26") == [ADVICE]
    assert backup.stat().st_mode & 0o077 == 0


def test_the_forgotten_stay_forgotten_in_a_restored_store(store, tmp_path):
    add_marks(store, marks_of(store, ["gone"]))
    back_up(store, tmp_path / "backup")
    with closing(open_store(tmp_path / "new")) as new:
        restore(tmp_path / "backup", new)
        assert "gone" in read_forgotten(new)
        assert "here" not in read_forgotten(new)


def test_a_store_with_data_is_replaced_only_when_told(store, backup):
    post(store, "later")
    with pytest.raises(InputError, match="--replace"):
        restore(backup, store)
    assert texts(store) == ["later"]
    restore(backup, store, replace=True)
    assert texts(store) == ["kept"]
    assert final_advice(store, "2025-26") == [ADVICE]


def test_a_damaged_backup_changes_nothing(store, backup):
    post(store, "later")
    [part] = backup.glob("artifacts/*/*")
    part.write_bytes(part.read_bytes()[:-1])
    with pytest.raises(InputError, match="is damaged"):
        restore(backup, store, replace=True)
    assert texts(store) == ["later"]


def test_an_import_during_a_backup_is_wholly_left_out(store, tmp_path, monkeypatch):
    post(store, "before")
    put = Artifacts.put

    def interrupted(self, source):
        monkeypatch.undo()
        post(store, "during")
        return put(self, source)

    monkeypatch.setattr(Artifacts, "put", interrupted)
    back_up(store, tmp_path / "backup")
    with closing(open_store(tmp_path / "backup")) as copy:
        assert (texts(copy), texts(store)) == (["before"], ["during"])


def test_wrong_folders_are_refused(store, backup, tmp_path):
    with pytest.raises(InputError, match="not empty"):
        back_up(store, backup)
    with pytest.raises(InputError, match="not a backup"):
        restore(tmp_path, store, replace=True)
