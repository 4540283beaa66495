"""Skip-gram word vectors that are quick to train and repeat exactly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from smartcrowd.arrays import Floats, Ints
from smartcrowd.settings import WordSettings
from smartcrowd.text.cooccurrence import cooccurrences, count_vectors
from smartcrowd.text.corpus import Corpus, positions

LARGEST_VOCABULARY = 100_000
#: A warm start counts, and then trains on, random posts up to about so many words.
COUNTED_WORDS = 12_000_000
TRAINED_WORDS = 3_000_000


@dataclass(frozen=True)
class WordVectors:
    """One row for each word, from the commonest."""

    words: pl.Series
    vectors: Floats


def train_word_vectors(
    shards: Sequence[Corpus], settings: WordSettings, rng: np.random.Generator
) -> WordVectors:
    """Word2vec on one thread, since threads make it unrepeatable.

    To make up the time it starts from co-occurrence counts, and needs one bounded pass where a
    cold start needs five over everything. The order of the posts matters; their sharding does not.
    """
    words, frequencies = _vocabulary(shards, settings.min_count)
    if words.is_empty():
        return WordVectors(words, np.zeros((0, settings.dimensions), np.float32))
    total = int(frequencies.sum())
    if settings.embedder == "cold":
        everything = _sample(shards, words, 1.0, rng)
        return WordVectors(words, _skip_gram(everything, frequencies, settings, None, rng))

    counted = _sample(shards, words, COUNTED_WORDS / total, rng)
    counts = cooccurrences(counted.tokens, counted.starts, words=len(words), window=settings.window)
    with threadpool_limits(1):
        vectors = count_vectors(counts, dimensions=settings.dimensions, rng=rng)
    if settings.embedder == "word2vec":
        trained = _sample(shards, words, TRAINED_WORDS / total, rng)
        vectors = _skip_gram(trained, frequencies, settings, vectors, rng)
    return WordVectors(words, vectors)


def _vocabulary(shards: Sequence[Corpus], min_count: int) -> tuple[pl.Series, Ints]:
    if not shards:
        return pl.Series("word", dtype=pl.String), np.zeros(0, int)
    uses = pl.concat(
        shard.words.to_frame("word").with_columns(
            uses=np.bincount(shard.tokens, minlength=len(shard.words))
        )
        for shard in shards
    )
    common = (
        uses.group_by("word")
        .sum()
        .filter(pl.col("uses") >= min_count)
        .sort("uses", "word", descending=[True, False])
        .head(LARGEST_VOCABULARY)
    )
    return common["word"], common["uses"].to_numpy()


def _sample(
    shards: Sequence[Corpus], words: pl.Series, share: float, rng: np.random.Generator
) -> Corpus:
    """About ``share`` of the posts, as one corpus that has only the given words."""
    tokens, lengths, vocabulary = [], [], pl.Enum(words)
    for shard in shards:
        chosen = rng.random(len(shard.starts) - 1) < share
        sizes = np.diff(shard.starts)
        renumbered = positions(shard.words, vocabulary)[shard.tokens[np.repeat(chosen, sizes)]]
        post = np.repeat(np.arange(chosen.sum(), dtype=np.int32), sizes[chosen])
        tokens.append(renumbered[renumbered >= 0])
        lengths.append(np.bincount(post[renumbered >= 0], minlength=chosen.sum()))
    return Corpus(words, np.concatenate(tokens), np.cumsum(np.concatenate([[0], *lengths])))


@dataclass(frozen=True)
class _Sentences:
    """A corpus as gensim reads it, any number of times. Words go by their numbers."""

    corpus: Corpus

    def __iter__(self) -> Iterator[list[int]]:
        for start, end in pairwise(self.corpus.starts):
            yield self.corpus.tokens[start:end].tolist()


def _skip_gram(
    corpus: Corpus,
    frequencies: Ints,
    settings: WordSettings,
    start: Floats | None,
    rng: np.random.Generator,
) -> Floats:
    from gensim.models import Word2Vec  # Takes a second, which `counts` need not pay.

    model = Word2Vec(
        sg=1,
        vector_size=settings.dimensions,
        window=settings.window,
        sample=1e-3 if start is None else 1e-4,
        epochs=5 if start is None else 1,
        min_count=1,
        sorted_vocab=0,
        workers=1,
        seed=int(rng.integers(2**31)),
    )
    model.build_vocab_from_freq(dict(enumerate(frequencies.tolist())))
    if start is not None:
        model.wv.vectors[:] = 2 * start
        model.syn1neg[:] = start - start.mean(axis=0)
    model.train(_Sentences(corpus), total_words=len(corpus.tokens), epochs=model.epochs)
    vectors: Floats = model.wv.vectors
    return vectors
