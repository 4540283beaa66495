"""How time and memory grow with the crowd: ``python -m benchmarks.growth [PEOPLE:POSTS ...]``."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.workload import measure, smartcrowd

SIZES = ("279:430000", "2786:4300000", "27860:4300000", "100000:10000000")


def main() -> None:
    for size in sys.argv[1:] or SIZES:
        people, posts = map(int, size.split(":"))
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            measure("-m", "benchmarks.workload", folder, people, posts)
            print(f"{people:,} simulated people, {posts:,} posts")
            for command in (["import", folder / "season"], ["backtest"], ["captain"]):
                cost = smartcrowd(folder / "home", *command)
                print(
                    f"  {command[0]:10}{cost.seconds:8.1f} s{cost.megabytes:8,.0f} MB", flush=True
                )


if __name__ == "__main__":
    main()
