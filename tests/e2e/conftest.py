import json

import pytest

from tests.cluster import results, write_season
from tests.processes import Site
from tests.simulated import QUICK


@pytest.fixture(scope="session")
def season_files(tmp_path_factory):
    return write_season(tmp_path_factory.mktemp("season"))


@pytest.fixture(scope="session")
def one_process(tmp_path_factory, season_files):
    """A home with that season and no broker."""
    site = Site(tmp_path_factory.mktemp("one-process"), SETTINGS=json.dumps(QUICK))
    site.run("import", *season_files)
    return site


@pytest.fixture(scope="session")
def undisturbed(one_process):
    return results(one_process, one_process.json("run")["run"])
