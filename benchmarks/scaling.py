"""A sharded stage with one single-threaded worker and with two: ``python -m benchmarks.scaling``.

The stage classifies simulated posts, a week to a shard. It is timed from its first step's start to
its last step's end, on workers that have already done it once.
"""

import argparse
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.workload import measure
from smartcrowd.events import reports
from smartcrowd.events.cleaning import purge_derived
from smartcrowd.events.tables import State
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.questions import Questions
from tests.processes import Redis, Site

STAGE = "classify-posts"


def stage_seconds(home: Home) -> float:
    purge_derived(home.store, keep_run=None)
    run = home.submit({"explanation": Questions(home.store).explanation()})
    # Seldom, so that watching takes no core from the workers.
    while reports.find_run(home.store, run).state == State.RUNNING:
        time.sleep(1)
        home.sweep()
    reports.result_of(home.store, run, "explanation")
    shards = [step for step in reports.steps_of(home.store, run) if step.stage == STAGE]
    return (max(s.finished for s in shards) - min(s.started for s in shards)).total_seconds()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    with TemporaryDirectory() as scratch, closing(Redis()) as redis:
        measure("-m", "benchmarks.workload", scratch, 700, options.posts)
        with closing(Site(Path(scratch), BROKER_URL=redis.url)) as site:
            site.environment["POLARS_MAX_THREADS"] = "1"
            site.start("worker", "ingestion")
            site.run("import", "season")
            home, medians = Home(Config(site.home, redis.url)), []
            print(f"{STAGE} on {options.posts:,} simulated posts")
            for workers in (1, 2):
                site.start("worker", "classification")
                _warming, *times = (stage_seconds(home) for _ in range(options.repeats + 1))
                medians.append(median(times))
                spread = f"{min(times):.1f} to {max(times):.1f}"
                print(f"  workers: {workers}{medians[-1]:8.1f} s ({spread})", flush=True)
            print(f"Two workers are {medians[0] / medians[1]:.2f} times as fast as one.")


if __name__ == "__main__":
    main()
