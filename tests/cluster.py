"""A whole running deployment, driven through its gateway as a host would drive it."""

import json
import os
import signal
import sys
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

import httpx
import polars as pl

from smartcrowd.events import reports
from smartcrowd.simulation.season import simulate
from smartcrowd.store.store import open_store
from smartcrowd.tables.schema import TABLES
from smartcrowd_services.files.writing import write_table
from tests.processes import Site, eventually, free_port
from tests.simulated import QUICK

FAULTY = [sys.executable, "-P", str(Path(__file__).with_name("faulty.py"))]
TOKEN = "a-token-for-the-tests-and-nothing-else"


def write_season(folder):
    """Writes a tiny simulated season, and gives its files."""
    tables = dict(simulate(participants=40, posts=1_500, rounds=2).tables)
    # Each week of posts is a step, so the months before the season are squeezed.
    early = (tables["rounds"]["deadline"].min() - pl.col("time")).clip(lower_bound=timedelta(0))
    tables["posts"] = tables["posts"].with_columns(pl.col("time") + early * 0.9)
    return [write_table([rows], TABLES[name], folder) for name, rows in tables.items()]


def results(site, run):
    """The digest of each goal's result, so that equal means equal to the byte."""
    database_url = site.environment.get("SMARTCROWD_DATABASE_URL")
    with closing(open_store(site.home, database_url)) as store:
        goals = reports.find_run(store, run).goals
        return {goal: reports.result_of(store, run, goal) for goal in goals}


class Cluster(Site):
    def __init__(self, folder, **variables):
        usual = {"HOST_TOKEN": TOKEN, "GATEWAY_PROCESSES": 1, "SETTINGS": json.dumps(QUICK)}
        super().__init__(folder, **usual | variables)
        self.port = free_port()
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}",
            headers={"Authorization": f"Bearer {TOKEN}"},
            timeout=60,
            trust_env=False,
        )

    def up(self, *options, **how):
        self.supervisor = self.start("up", "--port", self.port, *options, **how)
        self.wait_until_ready()
        return self

    def wait_until_ready(self):
        eventually(lambda: (self.ask("GET", "/readyz") or {}).get("status") == "ok")

    def ask(self, method, path, **content):
        """The gateway's answer, or None while it or its database is down."""
        with suppress(httpx.TransportError):
            answer = self.http.request(method, path, **content)
            if not answer.is_server_error:
                assert answer.is_success, answer.text
                return answer.json()
        return None

    def get(self, path):
        return eventually(lambda: self.ask("GET", f"/api/v1/{path}"))

    def post(self, path, **content):
        return eventually(lambda: self.ask("POST", f"/api/v1/{path}", **content))

    def start_run(self, **request):
        return self.post("runs", json=request)["id"]

    def start_import(self, paths, **content):
        files = [("files", (path.name, path.read_bytes())) for path in paths]
        return self.post("imports", files=files, **content)["id"]

    def steps(self, run, **wanted):
        return [s for s in self.get(f"runs/{run}")["steps"] if wanted.items() <= s.items()]

    def finish(self, run, state="done"):
        """Only watches. Whatever is dropped, the deployment itself must pick up."""
        eventually(lambda: self.get(f"runs/{run}")["state"] != "running", seconds=300)
        ended = self.get(f"runs/{run}")
        assert ended["state"] == state, [step for step in ended["steps"] if step["error"]]
        return ended

    def children(self):
        """The latest process that `up` has started under each name."""
        return {line["child"]: line["pid"] for line in self.logs() if line["message"] == "started"}

    def kill(self, pid):
        """Kills one of `up`'s children, and waits for its replacement to be started."""
        assert pid in self.children().values()
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: pid not in self.children().values())

    def close(self):
        self.http.close()
        super().close()
