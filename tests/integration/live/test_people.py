import io
import subprocess
import zipfile

import polars as pl
import pytest

from smartcrowd.errors import InputError
from smartcrowd.store.forgotten import key_file
from smartcrowd.store.members import issue_link, member_with
from tests.live.fpl import LEAGUE
from tests.live.world import SEASON, stored

HANDLE = "zanzibar.test"
TEAM = f"fpl-{SEASON}-1003"


@pytest.fixture
def name(run, world):
    """Follows a league and one of its managers' posts, and gives that manager's name."""
    world.after(1)
    manager = f"Manager {world.fpl.entries['1003']}"
    for n in range(10):
        world.bluesky.post(HANDLE, f"FPL thought {n} on quokkas", displayName=manager)
    run("follow", "bluesky", HANDLE, "--no-fetch")
    run("follow", "league", LEAGUE)
    return manager


def every_byte(folder):
    """With the frames inside the files unpacked."""

    def unpacked(content):
        if content.startswith(b"PAR1"):
            return pl.read_parquet(content).write_json().encode()
        if content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            return b"".join(unpacked(archive.read(member)) for member in archive.namelist())
        return content

    # Closing a database's file would release this process's locks on it.
    files = (path for path in (folder / "artifacts").rglob("*") if path.is_file())
    database = subprocess.check_output(["cat", *folder.glob("*.db*")])
    return database + b"".join(unpacked(path.read_bytes()) for path in files)


def test_a_suggestion_is_only_linked_once_confirmed(run, home, world, name):
    suggested = {"participant": TEAM, "name": name, "handle": HANDLE, "posts": 10}
    assert run("link", "--json")["suggestions"] == [suggested]
    assert stored(home.store, "participants")["handles"].is_null().all()

    run("link", "1003", f"@{HANDLE.upper()}")
    assert run("link", "--json")["suggestions"] == []
    with pytest.raises(InputError, match="is linked to"):
        run("link", "1004", HANDLE)
    with pytest.raises(InputError, match="No participant"):
        run("link", "9", "other")

    run("follow", "league", LEAGUE)
    assert run("link", TEAM, "second", "--json")["handles"] == [HANDLE, "second"]
    assert run("link", TEAM, HANDLE, "second", "--remove", "--json")["handles"] == []


def test_a_forgotten_person_leaves_no_trace_and_cannot_come_back(run, home, world, name, tmp_path):
    run("link", TEAM, HANDLE)
    _, token = issue_link(home.store, TEAM, name)
    run("captain")
    run("export", tmp_path / "before")
    traces = [text.encode() for text in (TEAM, HANDLE, name, "quokkas")]
    assert all(trace in every_byte(home.config.home) for trace in traces)
    others = stored(home.store, "picks").filter(pl.col("participant") != TEAM)

    assert run("forget", HANDLE, "--json")["rows"]["posts"] == 10
    assert not any(trace in every_byte(home.config.home) for trace in traces)
    assert member_with(home.store, token) is None

    assert "who were forgotten" in run("import", tmp_path / "before")
    assert stored(home.store, "picks").equals(others)
    world.after(2)
    world.fpl_requests.clear()
    run("fetch")
    run("captain")
    assert not world.asked("/1003/")
    assert not any(trace in every_byte(home.config.home) for trace in traces)
    for words in (("follow", "team", 1003), ("follow", "bluesky", HANDLE), ("link", 1004, HANDLE)):
        with pytest.raises(InputError, match="forgotten"):
            run(*words)
    with pytest.raises(InputError, match="forgotten"):
        run("captain", "--entry", 1003)


def test_a_stranger_is_a_typing_error_unless_it_is_meant(run, home, tmp_path):
    with pytest.raises(InputError, match="--unseen"):
        run("forget", "ann")
    run("forget", "ann", "--unseen")
    (posts := tmp_path / "posts.csv").write_text("participant,text\nann,mine\nbob,his\n")
    assert run("import", posts, "--json")["added"] == {"posts": 1}
    assert stored(home.store, "posts")["participant"].to_list() == ["bob"]

    key_file(home.store.artifacts).unlink()
    with pytest.raises(InputError, match="is missing"):
        run("import", posts)
