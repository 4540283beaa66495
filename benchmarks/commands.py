"""Each command's time, first and repeated: ``python -m benchmarks.commands [PEOPLE POSTS]``.

The commands run in this order on one home, so each first time leaves out what earlier ones did.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from benchmarks.workload import measure, smartcrowd


def main() -> None:
    people, posts = sys.argv[1:] or (300, 15_000)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        measure("-m", "benchmarks.workload", folder, people, posts)
        repeatable = [
            ["--help"],
            ["import", folder / "season"],
            ["status"],
            ["captain"],
            ["backtest"],
            ["crowd"],
            ["explain"],
            ["replay"],
            ["run"],
            ["study", "--out", folder / "study"],
            ["classify", folder / "week" / "posts.csv"],
        ]
        someone = pl.read_csv(folder / "week" / "picks.csv")["participant"][0]
        once = [["export", folder / "export"], ["forget", someone]]
        print(f"{int(people):,} simulated people, {int(posts):,} posts")
        for command in (*repeatable, *once):
            times = 2 if command in repeatable else 1
            costs = [smartcrowd(folder / "home", *command) for _ in range(times)]
            seconds = "".join(f"{cost.seconds:8.2f} s" for cost in costs)
            print(f"  {command[0]:10}{costs[0].megabytes:8,.0f} MB{seconds}", flush=True)


if __name__ == "__main__":
    main()
