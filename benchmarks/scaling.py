"""A sharded stage with one single-threaded worker and with two: ``python -m benchmarks.scaling``.

The stage classifies simulated posts, a week to a shard. It is timed from its first step's start to
its last step's end, on workers that have already done it once. The two deployments take turns, so
that a drift in the machine's speed falls on both.
"""

import argparse
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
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


@contextmanager
def deployment(folder: Path, season: Path, workers: int, *, pin: bool) -> Iterator[Home]:
    with closing(Redis()) as redis, closing(Site(folder, BROKER_URL=redis.url)) as site:
        site.environment["POLARS_MAX_THREADS"] = "1"
        site.start("worker", "ingestion")
        for number in range(workers):
            worker = site.start("worker", "classification")
            if pin:
                os.sched_setaffinity(worker.pid, [sorted(os.sched_getaffinity(0))[number]])
        site.run("import", season)
        home = Home(Config(site.home, redis.url))
        stage_seconds(home)
        yield home


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=4_000_000)
    parser.add_argument("--repeats", type=int, default=15)
    parser.add_argument("--pin", action="store_true", help="keep each worker to a core of its own")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        measure("-m", "benchmarks.workload", folder, 700, options.posts)
        with (
            deployment(folder / "one", folder / "season", workers=1, pin=options.pin) as one,
            deployment(folder / "two", folder / "season", workers=2, pin=options.pin) as two,
        ):
            turns = [(stage_seconds(one), stage_seconds(two)) for _ in range(options.repeats)]

    alone, paired = zip(*turns, strict=True)
    ratios = [first / second for first, second in turns]
    print(f"{STAGE} on {options.posts:,} simulated posts: median, least, most")
    for title, values in {"1 worker, s": alone, "2 workers, s": paired, "ratio": ratios}.items():
        print(f"  {title:14}{median(values):7.2f}{min(values):7.2f}{max(values):7.2f}")


if __name__ == "__main__":
    main()
