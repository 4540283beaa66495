"""Backing up, restoring and cleaning, as typed."""

import json

import pytest

from tests.cluster import results
from tests.simulated import QUICK


@pytest.mark.full
def test_a_restored_backup_gives_the_same_results(one_process, undisturbed, site):
    one_process.run("backup", site.folder / "backup")
    site.set(SETTINGS=json.dumps(QUICK))
    site.run("restore", "backup")
    assert results(site, site.json("run")["run"]) == undisturbed
    assert "--replace" in site.run("restore", "backup", code=2).stderr

    assert "Removed 0 runs" in site.run("clean").stdout
    assert "Removed 1 run" in site.run("clean", "--all").stdout
    assert site.json("status")["tables"] == one_process.json("status")["tables"]
