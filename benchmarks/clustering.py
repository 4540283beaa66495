"""The sweep over 2..30 clusters against scikit-learn's, on simulated vectors with planted groups.

python -m benchmarks.clustering [sweep | recovery | low-rank | growth] [--people N]

Both sides run on one thread, and times are CPU seconds.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

from benchmarks import peer
from smartcrowd.arrays import Floats, Ints
from smartcrowd.clustering.clusters import STRUCTURES, Structure, find_clusters
from smartcrowd.settings import ClusterSettings, Settings

PAPERS_PEOPLE = 2_786
DEFAULT = ClusterSettings()


def planted(people: int, seed: int = 0, separation: float = 0.3) -> tuple[Floats, Ints]:
    """Seven overlapping groups of uneven size, in 300 dimensions."""
    rng = np.random.default_rng(seed)
    shares = 1 / np.arange(1, 8)
    groups = rng.choice(7, people, p=shares / shares.sum())
    vectors = separation * rng.normal(size=(7, 300))[groups] + rng.normal(size=(people, 300))
    return (vectors / 300**0.5).astype(np.float32), groups


def ours(vectors: Floats, structure: Structure, settings: ClusterSettings = DEFAULT) -> Ints:
    return find_clusters(vectors, structure, settings, np.random.default_rng(0)).labels


def timed(name: str, cluster: Callable[[], Ints], groups: Ints) -> float:
    start = time.process_time()
    labels = cluster()
    seconds = time.process_time() - start
    print(f"{name:<28}{seconds:7.2f} s   adjusted Rand {adjusted_rand_score(groups, labels):.3f}")
    return seconds


def sweep(people: int) -> None:
    vectors, groups = planted(people)
    seconds = {name: timed(name, partial(ours, vectors, name), groups) for name in STRUCTURES}
    stock = timed("peer, cosine", partial(peer.cluster_sweep, vectors, ["cosine"]), groups)
    print(f"cosine is {stock / seconds['cosine']:.1f}x the peer")


def recovery(people: int) -> None:
    """Mean adjusted Rand over five sets, each a tenth of the size."""
    for separation in (0.25, 0.35):
        sets = [planted(people // 10, seed, separation) for seed in range(5)]
        for name in STRUCTURES:
            sides = (
                partial(ours, structure=name),
                partial(peer.cluster_sweep, metrics=peer.STRUCTURES[name]),
            )
            own, stock = (
                np.mean([adjusted_rand_score(groups, side(vectors)) for vectors, groups in sets])
                for side in sides
            )
            print(f"separation {separation}, {name:<12} ours {own:.3f}   peer {stock:.3f}")


def low_rank(people: int) -> None:
    vectors, groups = planted(people)
    timed("low-rank", partial(ours, vectors, "multi-view", Settings.of("paper").clusters), groups)


def growth(people: int) -> None:
    for size in (people // 10, people, people * 10, 100_000):
        vectors, groups = planted(size)
        cluster = partial(ours, vectors, "multi-view")
        timed(f"multi-view, {size:,} people", cluster, groups)
        tracemalloc.start()  # In a run of its own, since tracing slows it.
        cluster()
        print(f"{'':<28}{tracemalloc.get_traced_memory()[1] / 1e6:7.0f} MB beyond the vectors")
        tracemalloc.stop()


if __name__ == "__main__":
    parts = {"sweep": sweep, "recovery": recovery, "low-rank": low_rank, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="sweep")
    parser.add_argument("--people", type=int, default=PAPERS_PEOPLE)
    arguments = parser.parse_args()
    with threadpool_limits(1):
        parts[arguments.part](arguments.people)
