import json

import pytest
from typer.testing import CliRunner

from smartcrowd_services.cli.main import app
from tests.live.world import opened_world, simulated_tables


@pytest.fixture
def tables():
    return simulated_tables()


@pytest.fixture(autouse=True)
def world(tmp_path, monkeypatch, tables):
    with opened_world(tmp_path, monkeypatch, tables) as opened:
        yield opened


@pytest.fixture
def run(home, monkeypatch):
    """Runs a command on ``home`` in this process. With --json it gives the parsed output."""
    monkeypatch.setenv("SMARTCROWD_HOME", str(home.config.home))
    for name in ("BROKER_URL", "DATABASE_URL"):
        monkeypatch.delenv(f"SMARTCROWD_{name}", raising=False)

    def invoke(*words):
        done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if "--json" in words else done.output

    return invoke
