"""SmartCrowd against the stock pipeline, from files to backtest: ``make bench [SIZE=quick]``.

Both sides run as fresh processes, one after the other, on the same files. `quick` is a twentieth of
the paper's posts and a quarter of its people; `paper` takes about half an hour on two cores.
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import DATA
from benchmarks.workload import Cost, measure, smartcrowd

SIZES = {"quick": (700, 215_000), "paper": (2_786, 4_300_000)}
_PEER = (
    "import pathlib, sys, benchmarks.peer as p; p.backtest_from_files(pathlib.Path(sys.argv[1]))"
)


def files_to_backtest(home: Path, folder: Path, *options: str) -> Cost:
    shutil.rmtree(home, ignore_errors=True)
    return smartcrowd(home, "import", folder) + smartcrowd(home, "backtest", *options)


def report(title: str, cost: Cost, peer: Cost) -> None:
    ratio = peer.seconds / cost.seconds
    print(f"  {title:34}{cost.seconds:8.1f} s{cost.megabytes:8,.0f} MB{ratio:8.1f}x", flush=True)


def compare(home: Path, season: Path, week: Path | None = None) -> None:
    peer = measure("-c", _PEER, season)
    report("the stock pipeline", peer, peer)
    report("--embedder counts", files_to_backtest(home, season, "--embedder", "counts"), peer)
    report("default settings", files_to_backtest(home, season), peer)
    if week:
        smartcrowd(home, "captain")
        fresh = smartcrowd(home, "import", week) + smartcrowd(home, "captain")
        report("a new week, to fresh advice", fresh, peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", nargs="?", choices=SIZES, default="paper")
    people, posts = SIZES[parser.parse_args().size]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if (DATA / "forecasting").is_dir():
            print("Real data: forecasting")
            compare(folder / "home", DATA / "forecasting")
        print(f"Simulated data: {people:,} people, {posts:,} posts")
        measure("-m", "benchmarks.workload", folder, people, posts)
        compare(folder / "home", folder / "season", folder / "week")


if __name__ == "__main__":
    main()
