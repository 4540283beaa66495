"""A tiny simulated season, five hours before its last deadline, with every result stored."""

import json
import shutil
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import polars as pl
import pytest

from smartcrowd.store.members import issue_link
from smartcrowd_services.gateway.app import create_app
from smartcrowd_services.gateway.hosting import Hosting
from smartcrowd_services.runtime.ballot_box import blind_goals
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.questions import Questions
from tests.integration.gateway.cast import HOST_TOKEN, MARKUP, POSTER
from tests.loopback import Answer, serving
from tests.simulated import QUICK, bring, tiny_tables

_LEFT = timedelta(hours=5)


@dataclass(frozen=True)
class Prepared:
    home: Path
    deadline: datetime
    tables: dict
    fpl_url: str

    def copy_to(self, folder):
        """Gives the settings under which the copy stands as the original did."""
        if self.home != folder / "home":
            shutil.copytree(self.home, folder / "home")
        (folder / "clock").write_text((self.deadline - _LEFT).isoformat())
        return {
            "CLOCK_FILE": folder / "clock",
            "SETTINGS": json.dumps(QUICK),
            "FPL_URL": self.fpl_url,
            "HOST_TOKEN": HOST_TOKEN,
        }


def _tables():
    tables = tiny_tables()
    deadline = tables["rounds"]["deadline"].max()
    for name in ("posts", "ballots", "market"):
        tables[name] = tables[name].filter(pl.col("time") < deadline - _LEFT)
    player = tables["players"].filter(player=tables["picks"]["option"][0])["name"].item()
    post = {"participant": POSTER, "post": "markup", "text": f"My captain is {player}. {MARKUP}"}
    post = pl.DataFrame([post | {"time": deadline - _LEFT - timedelta(seconds=1)}])
    tables["posts"] = pl.concat([tables["posts"], post], how="diagonal_relaxed")
    tables["ballots"] = tables["ballots"].filter(pl.col("participant") != POSTER)
    tables["participants"] = tables["participants"].with_columns(name=pl.col("name") + MARKUP)
    return tables, deadline


def _set(patch, settings):
    for name, value in settings.items():
        patch.setenv(f"SMARTCROWD_{name}", str(value))


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gateway")
    tables, deadline = _tables()
    with serving(lambda _: Answer(status=404)) as (fpl_url, _):
        made = Prepared(folder / "home", deadline, tables, fpl_url)
        with pytest.MonkeyPatch.context() as patch:
            _set(patch, made.copy_to(folder))
            home = Home(Config(made.home))
            bring(home, tables, folder)
            home.submit(Questions(home.store).everything())
            home.submit(blind_goals(home.store))
            home.work_off()
            home.store.close()
        yield made


@pytest.fixture
def season(prepared, tmp_path, monkeypatch):
    """A copy of that home. Nothing is worked out in it until a test calls `work_off`."""
    _set(monkeypatch, prepared.copy_to(tmp_path))
    home = Home(Config(tmp_path / "home"))
    with closing(home.store):
        yield home


@pytest.fixture
def set_clock(prepared, tmp_path):
    def from_the_deadline(**span):
        (tmp_path / "clock").write_text((prepared.deadline + timedelta(**span)).isoformat())

    return from_the_deadline


@pytest.fixture
def app(season):
    return create_app(season, Hosting(HOST_TOKEN))


@pytest.fixture
def visitor(app):
    return app.test_client()


@pytest.fixture
def bearer(app):
    def client_with(token):
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return client

    return client_with


@pytest.fixture
def host(bearer):
    return bearer(HOST_TOKEN)


@pytest.fixture
def member(bearer, season):
    return bearer(issue_link(season.store, "voter")[1])
