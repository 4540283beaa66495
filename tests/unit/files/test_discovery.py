import subprocess
import sys

import pytest

from smartcrowd.errors import InputError
from smartcrowd_services.files.discovery import data_files


def test_a_folder_gives_its_data_files_in_order(tmp_path):
    wanted = ["RC_2024-01.zst", "a/picks.CSV", "b.jsonl.gz", "x/account.js", "x/tweets-part1.js"]
    clutter = ["README.csv", "~$b.xlsx", ".git/a.json", "__MACOSX/a.csv", "a.png", "x/like.js"]
    folder = tmp_path / ".hidden-but-named"
    for name in clutter + wanted[::-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    found = data_files([folder, folder / "a.png", folder / "b.jsonl.gz"])
    assert found == [folder / name for name in [*wanted, "a.png"]]


def test_nothing_to_read_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no CSV"):
        data_files([tmp_path])
    with pytest.raises(InputError, match="no file or folder"):
        data_files([tmp_path / "absent"])


def test_it_loads_without_polars():
    script = f"import sys, {data_files.__module__}; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
