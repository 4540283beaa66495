"""Simulated files of a given size, and a way to time the command on them."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryFile

import polars as pl
import psutil

from smartcrowd.simulation.season import simulate
from smartcrowd.tables.schema import TABLES
from smartcrowd_services.files.writing import write_table

NEW_POSTS = 0.02


@dataclass(frozen=True)
class Cost:
    seconds: float
    #: The peak of all its processes together, sampled ten times a second.
    megabytes: float

    def __add__(self, other: Cost) -> Cost:
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


def measure(*command: object, **environment: object) -> Cost:
    own = {name: value for name, value in os.environ.items() if not name.startswith("SMARTCROWD")}
    started, peak = time.perf_counter(), 0
    with TemporaryFile("w+") as complaints:
        process = psutil.Popen(
            [sys.executable, *map(str, command)],
            env=own | {name: str(value) for name, value in environment.items()},
            stdout=subprocess.DEVNULL,
            stderr=complaints,
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.1)
        if process.returncode:
            complaints.seek(0)
            raise SystemExit(f"{command} failed:\n{complaints.read()}")
    return Cost(time.perf_counter() - started, peak / 2**20)


def smartcrowd(home: Path, *arguments: object) -> Cost:
    return measure("-m", "smartcrowd_services", *arguments, SMARTCROWD_HOME=home)


def write_workload(folder: Path, people: int, posts: int) -> None:
    """Writes ``season``, and ``week``: one more round and 2% more posts.

    As in the papers, all the season's posts precede its first deadline, so all are embedded.
    """
    tables = simulate(participants=people, posts=round(posts * (1 + NEW_POSTS)), rounds=40).tables
    deadlines = tables["rounds"].sort("deadline")["deadline"]
    written = tables["posts"].sort("time")

    def spread(rows: pl.DataFrame, until: object, span: timedelta) -> pl.DataFrame:
        before = (pl.len() - pl.int_range(pl.len())) / pl.len() * span.total_seconds()
        return rows.with_columns(time=until - pl.duration(seconds=before.ceil().cast(int)))

    season = {"posts": spread(written.head(posts), deadlines[0], timedelta(weeks=52))}
    week = {"posts": spread(written.slice(posts), deadlines[38], deadlines[38] - deadlines[37])}
    number = pl.col("round").cast(int)
    for name, known in {"picks": 38, "points": 38, "market": 39, "ballots": 39}.items():
        season[name] = tables[name].filter(number <= known)
        week[name] = tables[name].filter(number > known)
    season |= {name: tables[name] for name in ("rounds", "players", "fixtures", "history")}
    for title, files in {"season": season, "week": week}.items():
        for name, frame in files.items():
            write_table(frame.iter_slices(250_000), TABLES[name], folder / title)


if __name__ == "__main__":
    write_workload(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
