"""The full study at the paper's size: ``python -m benchmarks.study [--people N] [--posts N]``.

The season is simulated, and has 38 scored rounds. A backtest of one-seat crowds comes first, so
the study finds the vectors, clusters and types stored, and plays every method itself.
"""

import argparse
import resource
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.workload import measure, smartcrowd

_TOKEN_CROWDS = ("--size=1", "--set=crowds.count=1", "--set=crowds.large_count=1")


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=2_786)
    parser.add_argument("--posts", type=int, default=140_000)
    size = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder, home = Path(scratch), Path(scratch, "home")
        measure("-m", "benchmarks.workload", folder, size.people, size.posts)
        smartcrowd(home, "import", folder / "season")
        smartcrowd(home, "backtest", *_TOKEN_CROWDS)
        before = cpu_seconds()
        cost = smartcrowd(home, "study", "--out", folder / "study")
    print(
        f"The study of {size.people:,} simulated people and 38 rounds: {cost.seconds:.1f} s, "
        f"{cpu_seconds() - before:.1f} s of CPU, {cost.megabytes:,.0f} MB"
    )


if __name__ == "__main__":
    main()
