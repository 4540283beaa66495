import numpy as np
import polars as pl
import pytest

from smartcrowd.geometry import distance_matrix
from smartcrowd.settings import WordSettings
from smartcrowd.text import word_vectors
from smartcrowd.text.corpus import count_posts

EMBEDDERS = ["word2vec", "counts", "cold"]


def two_topics():
    rng = np.random.default_rng(0)
    return [" ".join(f"{topic}{n}" for n in rng.integers(30, size=10)) for topic in "ab" * 600]


def train(*shards, **settings):
    corpora = [
        count_posts(
            pl.Series(texts, dtype=pl.String).to_frame("text").with_columns(participant=pl.lit("a"))
        )[0]
        for texts in shards
    ]
    return word_vectors.train_word_vectors(
        corpora, WordSettings(dimensions=8, **settings), np.random.default_rng(0)
    )


def nearest_words_share_a_topic(trained):
    apart = distance_matrix(trained.vectors, "cosine") + 9 * np.eye(len(trained.words))
    topics = trained.words.str.head(1).to_numpy()
    return (topics[apart.argmin(axis=1)] == topics).all()


@pytest.mark.parametrize("embedder", EMBEDDERS)
def test_words_of_one_topic_lie_together(embedder):
    assert nearest_words_share_a_topic(train(two_topics(), embedder=embedder))


def test_a_sample_of_a_large_corpus_is_enough(monkeypatch):
    monkeypatch.setattr(word_vectors, "COUNTED_WORDS", 6_000)
    monkeypatch.setattr(word_vectors, "TRAINED_WORDS", 2_000)
    assert nearest_words_share_a_topic(train(two_topics()))


@pytest.mark.parametrize("embedder", EMBEDDERS)
def test_training_repeats_exactly_however_the_posts_are_sharded(embedder):
    posts = two_topics()
    whole = train(posts, embedder=embedder)
    sharded = train(posts[:7], [], posts[7:], embedder=embedder)
    assert whole.words.equals(sharded.words)
    assert np.array_equal(whole.vectors, sharded.vectors)


def test_word2vec_moves_on_from_the_counts():
    counted, trained = (train(two_topics(), embedder=name) for name in ("counts", "word2vec"))
    assert not np.allclose(2 * counted.vectors, trained.vectors)


def test_the_vocabulary_runs_from_the_commonest_word_and_omits_rare_ones():
    assert train(["b c c", "a a b c d"], min_count=2).words.to_list() == ["c", "a", "b"]


@pytest.mark.parametrize("embedder", EMBEDDERS)
@pytest.mark.parametrize(
    ("shards", "words"), [([], 0), ([[]], 0), ([["", "?"]], 0), ([["a"] * 5], 1), ([["a " * 9]], 1)]
)
def test_next_to_no_text_still_gives_finite_vectors(embedder, shards, words):
    vectors = train(*shards, embedder=embedder).vectors
    assert vectors.shape == (words, 8)
    assert np.isfinite(vectors).all()
