"""The gateway under load, on a simulated season: ``python -m benchmarks.gateway``.

The clients run on the same machine as the server, and so take some of its cores.
"""

import argparse
import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from smartcrowd.events import reports
from smartcrowd.events.runs import active_runs
from smartcrowd.simulation.season import simulate
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.frames import read_table
from smartcrowd.store.members import issue_link
from smartcrowd.store.store import Store, open_store
from smartcrowd.tables.schema import TABLES
from smartcrowd_services.files.writing import write_table
from tests.processes import Site, eventually, free_port, is_listening

API = "/api/v1"
HOST = "the-benchmark-s-token"
CLIENTS = 50
RATE = 500
REPEATS = 20
PATIENCE = 1800
UPLOAD = (
    '--x\r\nContent-Disposition: form-data; name="files"; filename="posts.csv"\r\n\r\n'
    "participant,text\nsomebody,Hello\n\r\n--x--\r\n"
)


class Client:
    """One kept-alive connection. The standard library's costs less of a core than httpx's."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def ask(self, method: str, path: str, token: str | None = None, body: object = None) -> bytes:
        kind = "multipart/form-data; boundary=x" if body is UPLOAD else "application/json"
        headers = {"Content-Type": kind} | ({"Authorization": f"Bearer {token}"} if token else {})
        text = body if body is None or body is UPLOAD else json.dumps(body)
        self._connection.request(method, API + path, text, headers)
        response = self._connection.getresponse()
        content = response.read()
        if response.status >= 300:
            raise SystemExit(f"{method} {path} got {response.status}: {content.decode()}")
        return content


def ask_once(port: int, *request: object) -> dict:
    return json.loads(Client(port).ask(*request))


def load(port: int, requests: list[tuple], rate: float | None = None) -> str:
    """At a set ``rate``, a request is timed from when it was due, so a stall counts in full."""
    start = time.perf_counter() + 0.2

    def send_share(first: int) -> list[float]:
        client, waits = Client(port), []
        for number in range(first, len(requests), CLIENTS):
            due = start + number / rate if rate else max(start, time.perf_counter())
            time.sleep(max(due - time.perf_counter(), 0))
            client.ask(*requests[number])
            waits.append(time.perf_counter() - due)
        return waits

    with ThreadPoolExecutor(CLIENTS) as pool:
        waits = np.concatenate(list(pool.map(send_share, range(CLIENTS))))
    median, p99 = 1000 * np.quantile(waits, [0.5, 0.99])
    held = len(waits) / (time.perf_counter() - start)
    return f"{held:6,.0f} a second, median {median:6.1f} ms, p99 {p99:6.1f} ms"


def time_reads(port: int, players: list[str], seconds: int) -> None:
    squad = f"/advice?squad={','.join(players[:15])}"
    load(port, [("GET", squad)] * 2 * CLIENTS)
    print(f"Advice reads from {CLIENTS} clients")
    for title, path, rate in [
        (f"offered at {RATE} a second", "/advice", RATE),
        ("the same, for a squad", squad, RATE),
        ("as fast as they are answered", "/advice", None),
    ]:
        print(f"  {title:30}{load(port, [('GET', path)] * RATE * seconds, rate)}", flush=True)


def time_ballots(port: int, store: Store, players: list[str], count: int) -> None:
    voters = dict(issue_link(store, f"voter-{number}") for number in range(count))
    turnout, ranked = ask_once(port, "GET", "/advice", HOST)["turnout"], rankings(store)
    ballots = [
        ("POST", "/ballots", token, {"player": players[number % len(players)]})
        for number, token in enumerate(voters.values())
    ]
    print(f"{count:,} ballots from {CLIENTS} clients\n  {load(port, ballots)}", flush=True)
    sent = time.perf_counter()
    eventually(
        lambda: ask_once(port, "GET", "/advice", HOST)["turnout"] >= turnout + count, PATIENCE
    )
    print(f"  all were in the advice {time.perf_counter() - sent:.1f} s after the last was sent")
    settle(port, store)
    stored = Counter(read_table(store, read_catalog(store), "ballots")["participant"])
    print(f"  stored exactly once: {sum(stored[voter] == 1 for voter in voters):,}")
    print(f"  recomputations of the advice: {len(rankings(store) - ranked)}", flush=True)


def time_routes(port: int, store: Store, players: list[str]) -> None:
    """Reads come first, since some writes set the workers going."""
    study = ask_once(port, "POST", "/runs", HOST, {"goals": ["study"]})["id"]
    settle(port, store)
    issue_link(store, "spare")
    bodies = {
        "/ballots": lambda repeat: {"player": players[repeat % 2]},
        "/erasures": lambda _: {"participant": "spare"},
        "/imports": lambda _: UPLOAD,
    }
    routes = [
        (method.upper(), path.removeprefix(API))
        for path, methods in ask_once(port, "GET", "/openapi.json")["paths"].items()
        for method in methods
    ]
    print(f"Each route, {REPEATS} times in turn{'first':>19}{'median':>9}")
    for method, route in sorted(routes, key=lambda one: (one[0] != "GET", one[1] in bodies, one)):
        token = (
            issue_link(store, "one-voter")[1] if (method, route) == ("POST", "/ballots") else HOST
        )
        client, path, times = Client(port), route.format(id=study, participant="spare"), []
        for repeat in range(REPEATS):
            body = bodies[route](repeat) if method == "POST" and route in bodies else None
            started = time.perf_counter()
            client.ask(method, path, token, body)
            times.append(1000 * (time.perf_counter() - started))
        print(f"  {method:7}{route:30}{times[0]:7.1f}{np.median(times):9.1f} ms", flush=True)


def rankings(store: Store) -> set[str]:
    return {step.key for step in reports.all_steps(store) if step.stage == "rank-players"}


def settle(port: int, store: Store) -> None:
    ask_once(port, "POST", "/trigger", HOST)
    eventually(lambda: not active_runs(store), PATIENCE)


def prepare(site: Site, people: int, posts: int, rounds: int) -> None:
    """Stops the season's clock a few hours before its last deadline."""
    tables = simulate(participants=people, posts=posts, rounds=rounds).tables
    now = tables["rounds"]["deadline"].max() - timedelta(hours=5)
    for name, table in tables.items():
        known = table.filter(pl.col("time") < now) if "time" in table else table
        write_table([known], TABLES[name], site.folder / "season")
    (site.folder / "clock").write_text(now.isoformat())
    site.set(CLOCK_FILE=site.folder / "clock", HOST_TOKEN=HOST)
    site.run("import", "season")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", choices=["serve", "up"], default="serve")
    for name, default in {"people": 300, "posts": 15_000, "rounds": 20}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--ballots", type=int, default=2_000)
    options = parser.parse_args()

    # Nothing here should ask FPL. If it did, it would find a closed port on this machine.
    nowhere, port = f"http://127.0.0.1:{free_port()}", free_port()
    with TemporaryDirectory() as scratch, closing(Site(Path(scratch), FPL_URL=nowhere)) as site:
        prepare(site, options.people, options.posts, options.rounds)
        site.start(options.command, "--port", port)
        eventually(lambda: is_listening(port))
        settle(port, store := open_store(site.home))
        players = [one["player"] for one in ask_once(port, "GET", "/advice")["ranking"]]
        time_reads(port, players, options.seconds)
        time_ballots(port, store, players, options.ballots)
        time_routes(port, store, players)


if __name__ == "__main__":
    main()
