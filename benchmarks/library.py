"""Each library call's time on simulated data: ``python -m benchmarks.library [PEOPLE POSTS]``."""

import sys
import time
from collections.abc import Callable
from typing import Any

import smartcrowd as sc

ROUNDS = 38


def timed[Result](call: Callable[..., Result], *arguments: Any, **options: Any) -> Result:
    started = time.perf_counter()
    result = call(*arguments, **options)
    print(f"  {call.__name__:12}{time.perf_counter() - started:8.2f} s", flush=True)
    return result


def main() -> None:
    people, posts = map(int, sys.argv[1:] or (300, 15_000))
    print(f"{people:,} simulated people, {posts:,} posts")
    tables = timed(sc.simulate, participants=people, posts=posts, rounds=ROUNDS).tables
    written = tables.pop("posts")
    season = timed(sc.make_season, **tables)
    checkpoint = timed(sc.embed, written, season)
    checkpoint = timed(sc.cluster, checkpoint)
    checkpoint = timed(sc.classify, written, season, checkpoint)
    timed(sc.choose, "smartcrowd", season, ROUNDS, checkpoint)
    timed(sc.score, season, checkpoint)
    timed(sc.run_study, season, checkpoint)
    timed(sc.captain, season, ROUNDS, checkpoint=checkpoint)


if __name__ == "__main__":
    main()
