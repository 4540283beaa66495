import numpy as np
import polars as pl
import pytest

from smartcrowd.clustering.words import cluster_words, word_weights
from smartcrowd.errors import InputError
from smartcrowd.text.corpus import count_posts

LABELS = np.array([0, 0, 0, 1, 1])


def counted(*texts):
    return count_posts(pl.DataFrame({"participant": list("abcde"), "text": texts}))[1]


def described(*texts, labels=LABELS, top=5):
    return cluster_words(counted(*texts), labels, top=top).select("cluster", "word").rows()


def test_clusters_are_described_by_what_sets_them_apart_best_first():
    texts = ["fpl salah anfield", "fpl salah anfield", "fpl salah", "fpl saka", "fpl saka"]
    assert described(*texts)[:2] == [(0, "salah"), (0, "anfield")]
    assert described(*texts, top=1) == [(0, "salah"), (1, "saka")]


def test_stop_words_handles_and_numbers_describe_nobody():
    texts = ["the @tips 12 x salah"] * 3 + ["#coyg 🔥"] * 2
    assert described(*texts) == [(0, "salah"), (1, "#coyg"), (1, "🔥")]


def test_one_prolific_member_does_not_speak_for_a_cluster():
    texts = ["crypto " * 500, "salah", "salah", "saka", "saka crypto"]
    assert described(*texts) == [(0, "salah"), (1, "saka")]


def test_a_cluster_of_one_is_described_by_its_member():
    assert described("", "", "", "", "saka", labels=np.array([0, 0, 0, 0, 1])) == [(1, "saka")]


def test_posts_without_telling_words_give_no_rows():
    assert described("the", "", "a", "of", "") == []


def test_weights_cover_every_cluster_and_word():
    words, weights = word_weights(counted("salah", "salah", "", "saka", "saka"), LABELS)
    assert words.to_list() == ["saka", "salah"]
    assert weights == pytest.approx(np.array([[0, 2 / 3], [1, 0]]))


def test_labels_must_match_the_authors():
    with pytest.raises(InputError, match="2 labels for 5 authors"):
        word_weights(counted(*"vwxyz"), np.array([0, 1]))
