"""How well, and how fast, stated captains are read from real posts.

Run as ``python -m benchmarks.stated_captains [labelled.csv | labelled-test.csv]``. The labels are
model-labelled. labelled.csv guided the rules, so only the test file's scores are unbiased. Nothing
about a single post is printed.
"""

import argparse
import time
from collections.abc import Callable

import polars as pl
from scipy.stats import binomtest

from benchmarks.data import DATA, load_season
from smartcrowd.fpl.names import fold, players_by_name
from smartcrowd.fpl.stated.captains import mentions_captaincy, stated_captains
from smartcrowd.season import Season

Reader = Callable[[pl.DataFrame, Season], pl.Series]

TIMED_POSTS = 200_000
#: Each is repeated to make one long post, which a careless pattern would scan again and again.
ODD_PIECES = (
    "Salah (C) ",
    "Salah or ",
    "captain ",
    "🧢",
    "🤖 ",
    "“ @a ",
    "#a ",
    "a",
    "if not ",
    "\n",
)


def read_posts(name: str) -> pl.DataFrame:
    posts = pl.read_csv(DATA / "fpl-posts" / name, infer_schema=False)
    return posts.with_columns(pl.col("time").str.to_datetime(time_zone="UTC"))


def simple_pattern(posts: pl.DataFrame, season: Season) -> pl.Series:
    """The baseline: a word that names one player, before a captain's mark or else after one."""
    mark = r"(?i:\(c\)|©\x{FE0F}?|🧢|captain)"
    ids = {name: fits[0] for name, fits in players_by_name(season.players).items() if not fits[1:]}
    before, after = (
        posts["text"].str.extract(pattern).fill_null("")
        for pattern in (rf"(\w+) *{mark}", rf"{mark}[ :-]*(\w+)")
    )
    found = [
        ids.get(fold(one), ids.get(fold(other))) for one, other in zip(before, after, strict=True)
    ]
    return pl.Series(found, dtype=pl.String)


def without_times(posts: pl.DataFrame, season: Season) -> pl.Series:
    return stated_captains(posts.select("text"), season)


def share(hits: int, total: int) -> str:
    low, high = binomtest(hits, total).proportion_ci(method="wilson")
    return f"{hits / total:.3f} ({hits}/{total}; 95% {low:.3f} to {high:.3f})"


def print_accuracy(name: str, found: pl.Series, truth: pl.Series) -> None:
    right = int((found == truth).sum())
    print(
        f"{name:21} precision {share(right, found.count())}  recall {share(right, truth.count())}"
    )


def cpu_seconds(read: Reader, posts: pl.DataFrame, season: Season) -> float:
    start = time.process_time()
    read(posts, season)
    return time.process_time() - start


def print_speeds(season: Season) -> None:
    posts = read_posts("unlabelled.csv.gz").sample(TIMED_POSTS, with_replacement=True, seed=0)
    kept = posts.filter(mentions_captaincy())
    print(f"\n{len(posts):,} FPL posts, of which {len(kept) / len(posts):.0%} pass the filter")
    rules, simple = (cpu_seconds(read, posts, season) for read in (stated_captains, simple_pattern))
    print(
        f"{len(posts) / rules:,.0f} posts a CPU second, {simple / rules:.1f} x the simple pattern"
    )
    print(f"{len(kept) / cpu_seconds(stated_captains, kept, season):,.0f} if all pass the filter")

    print("\nTime for one odd post of 1,000,000 characters, over that for ten of 100,000:")
    for piece in ODD_PIECES:
        one, ten = (
            pl.DataFrame({"text": [piece * (1_000_000 // n // len(piece)) + " Saka (C)"] * n})
            for n in (1, 10)
        )
        long, short = (cpu_seconds(stated_captains, odd, season) for odd in (one, ten))
        print(f"{long / short:5.1f}  ({long:.2f} s)  {piece!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="labelled.csv")
    labelled = read_posts(parser.parse_args().file)
    season = load_season("fpl-posts/season")
    readers: dict[str, Reader] = {
        "rules": stated_captains,
        "rules, without times": without_times,
        "simple pattern": simple_pattern,
    }
    for name, read in readers.items():
        print_accuracy(name, read(labelled, season), labelled["captain"])
    print_speeds(season)


if __name__ == "__main__":
    main()
