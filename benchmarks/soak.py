"""Many runs through `smartcrowd up` while its processes are killed at random: ``make soak``.

A third of the runs import a row of their own. The rest are backtests of a tiny simulated season,
each with settings of its own, and each must equal the same backtest done in one process.
"""

import argparse
import json
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from smartcrowd.events import reports
from smartcrowd.settings import Settings
from smartcrowd.store.catalog import REVISIONS, read_catalog
from smartcrowd_services.cli.data import import_paths
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.questions import SIMULATED, Questions
from tests.cluster import Cluster, results, write_season
from tests.simulated import QUICK

AT_ONCE = 8
SMALL = QUICK | {
    "clusters.most": 3,
    "crowds.count": 5,
    "crowds.large_count": 20,
    "crowds.draws": 10,
}


def changes(number: int) -> dict[str, object]:
    """New work for embedding and all that follows it, and now and then for classification."""
    return SMALL | {"seed": number // 30, "words.dimensions": 8 + number % 30}


def is_import(number: int) -> bool:
    return number % 3 == 0


class Soak:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.kills: Counter[str] = Counter()
        self.given_up: list[str] = []

    def kill_at_random(self, over: threading.Event, seconds: float, seed: int) -> None:
        rng = random.Random(seed)
        while not over.wait(rng.uniform(0.5, 1.5) * seconds):
            name, pid = rng.choice(sorted(self.cluster.children().items()))
            self.cluster.kill(pid)
            self.kills[name] += 1

    def one_run(self, number: int) -> str:
        cluster, headers = self.cluster, {"Idempotency-Key": f"soak-{number}"}
        if is_import(number):
            # An earlier season, so that the backtests' inputs stay the same.
            row = f"participant,season\nsoak-{number},1999-00\n"
            request = {"files": {"files": ("participants.csv", row)}}
        else:
            asked = {"goals": ["backtest"], "season": SIMULATED, "settings": changes(number)}
            request = {"json": asked}
        path = "imports" if is_import(number) else "runs"
        run = cluster.post(path, headers=headers, **request)["id"]
        while (state := cluster.get(f"runs/{run}")["state"]) != "done":
            if state == "failed":
                self.given_up += [step["error"] for step in cluster.steps(run, state="failed")]
                break
            time.sleep(1)
        return run


def faults_found(cluster: Cluster, runs: list[str], alone: Home) -> list[str]:
    store = Home(Config(cluster.home)).store
    faults = [
        f"Run {run} did not end well."
        for run in runs
        if reports.find_run(store, run).state != "done"
    ]
    if faults:
        return faults
    for number, run in enumerate(runs):
        if not is_import(number):
            survey = Questions(alone.store, settings=Settings.of("default", changes(number)))
            if results(cluster, run) != {"backtest": alone.output(survey.backtest())}:
                faults.append(f"Run {run} differs from the same run in one process.")

    imports = sum(map(is_import, range(len(runs))))
    with store.engine.connect() as connection:
        applied = connection.scalar(sa.select(sa.func.count()).select_from(REVISIONS)) - 1
    rows = sum(part.rows for part in read_catalog(store).of("participants", "1999-00"))
    if not imports == applied == rows:
        faults.append(f"{imports} imports were applied {applied} times, and left {rows} rows.")
    started = [(n["step"], n["attempt"]) for n in cluster.logs() if n["message"] == "step started"]
    if len(started) > len(set(started)):
        faults.append("An attempt at a step was started twice.")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--kill-every", type=float, default=4, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = write_season(folder)
        alone = Home(Config(folder / "alone"))
        import_paths(alone, files)

        with closing(Cluster(folder, LEASE_SECONDS=3, SETTINGS=json.dumps(SMALL))) as cluster:
            cluster.up("--scale", "evaluation=2").finish(cluster.start_import(files))
            soak, over, began = Soak(cluster), threading.Event(), time.monotonic()
            with ThreadPoolExecutor(AT_ONCE + 1) as pool:
                killer = pool.submit(soak.kill_at_random, over, options.kill_every, options.seed)
                try:
                    runs = list(pool.map(soak.one_run, range(options.runs)))
                finally:
                    over.set()
                killer.result()
            seconds = time.monotonic() - began

        steps = reports.all_steps(Home(Config(cluster.home)).store)
        again = sum(step.attempts > 1 for step in steps)
        print(f"{len(runs)} runs in {seconds:.0f} s: {len(steps):,} steps, {again} taken up again")
        print(f"{soak.kills.total()} kills: {dict(sorted(soak.kills.items()))}", flush=True)
        if faults := soak.given_up + faults_found(cluster, runs, alone):
            sys.exit("\n".join(faults))
        print("Nothing was lost or duplicated.")


if __name__ == "__main__":
    main()
