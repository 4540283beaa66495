import os
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from smartcrowd.store.store import open_store
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from tests.processes import Postgres, Redis, Site

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real data sets, which the project may not ship."""
    beside_checkout = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("SMARTCROWD_TEST_DATA", beside_checkout))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no real data at {folder}")
    return folder


@pytest.fixture
def redis():
    with closing(Redis()) as server:
        yield server


@pytest.fixture
def site(tmp_path):
    with closing(Site(tmp_path)) as opened:
        yield opened


@pytest.fixture
def home(tmp_path):
    """A home with no broker, for work in the test's own process."""
    opened = Home(Config(tmp_path / "home"))
    yield opened
    opened.store.close()


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.full)])
def database_url(request):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return None
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(tmp_path, database_url):
    with closing(open_store(tmp_path / "home", database_url)) as opened:
        yield opened
