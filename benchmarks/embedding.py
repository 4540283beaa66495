"""Whether fast word vectors still tell authors apart, against stock gensim on the same posts.

python -m benchmarks.embedding [FOLDER ...]

Each author's posts are split in two at random. One half's vector then ranks all the other halves,
and the score is the mean reciprocal rank of the author's own. Times are CPU seconds.
"""

import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl

from benchmarks import peer
from benchmarks.data import load_posts
from smartcrowd.arrays import Floats
from smartcrowd.geometry import distances
from smartcrowd.settings import AuthorSettings, WordSettings
from smartcrowd.text.corpus import count_posts
from smartcrowd.text.participant_vectors import embed_participants
from smartcrowd.text.word_vectors import train_word_vectors

FEWEST_POSTS = AuthorSettings().min_posts


def split_authors(posts: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The posts with each half as an author of its own, and the sorted halves to be matched."""
    half = pl.int_range(pl.len()).shuffle(seed=0).over("participant") % 2
    halved = posts.with_columns(
        participant=pl.format("{}/{}", half, "participant"),
        matched=pl.len().over("participant") >= FEWEST_POSTS,
    )
    return halved, halved.filter("matched")["participant"].unique().sort()


def ours(posts: pl.DataFrame, halves: pl.Series, settings: WordSettings) -> Floats:
    corpus, counts = count_posts(posts)
    words = train_word_vectors([corpus], settings, np.random.default_rng(0))
    # The correction for quiet authors is left out, as the peer has none.
    people, _ = embed_participants([counts], words, halves, AuthorSettings(correct_quiet=False))
    return people.vectors


def stock(posts: pl.DataFrame, halves: pl.Series) -> Floats:
    sentences = [peer.tokenise(text) for text in posts["text"]]
    words = peer.train_word2vec(sentences)
    return peer.mean_vectors(words, posts["participant"], sentences, halves.to_list())


def mean_reciprocal_rank(vectors: Floats) -> float:
    """Of centred vectors that hold every first half and then every second half."""
    first, second = np.split(vectors - vectors.mean(axis=0), 2)
    apart = distances(first, second, "cosine")
    return float(np.mean(1 / (apart <= apart.diagonal()[:, None]).sum(axis=1)))


def main(folders: list[str]) -> None:
    posts, halves = split_authors(load_posts(*folders))
    print(f"{len(posts):,} posts, {len(halves) // 2:,} authors matched")
    sides: dict[str, Callable[[pl.DataFrame, pl.Series], Floats]] = {
        "word2vec (default)": partial(ours, settings=WordSettings()),
        "counts": partial(ours, settings=WordSettings(embedder="counts")),
        "peer": stock,
    }
    for name, embed in sides.items():
        start = time.process_time()
        vectors = embed(posts, halves)
        seconds = time.process_time() - start
        print(
            f"{name:<20}{seconds:7.1f} s   mean reciprocal rank {mean_reciprocal_rank(vectors):.3f}"
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["forecasting"])
