import numpy as np
import polars as pl
import pytest

from smartcrowd.settings import AuthorSettings
from smartcrowd.text.corpus import count_posts
from smartcrowd.text.participant_vectors import counts_towards_eligibility, embed_participants
from smartcrowd.text.word_vectors import WordVectors

AXES = WordVectors(pl.Series(["x", "y"]), np.eye(2, dtype=np.float32))


def embed(texts, words=AXES, eligible=None, **settings):
    posts = pl.DataFrame({"participant": list(texts), "text": list(texts.values())})
    chosen = pl.Series(list(texts) if eligible is None else eligible, dtype=pl.String)
    return embed_participants([count_posts(posts)[1]], words, chosen, AuthorSettings(**settings))[0]


def test_an_eligible_participant_is_the_mean_of_their_known_words():
    texts = {"b": "y", "a": "x x x y unknown", "c": "x"}
    people = embed(texts, eligible=["b", "a"], centre=False, correct_quiet=False)
    assert people.participants.to_list() == ["a", "b"]
    assert people.vectors.tolist() == [[0.75, 0.25], [0, 1]]


def test_someone_with_no_known_word_stands_at_the_centre():
    vectors = embed({"a": "x", "b": "y", "c": "unknown"}).vectors
    assert vectors.tolist() == [[0.5, -0.5], [-0.5, 0.5], [0, 0]]


def test_nobody_eligible_gives_no_vectors():
    assert embed({"a": "x"}, eligible=[]).vectors.shape == (0, 2)


def test_quiet_authors_no_longer_look_exotic():
    rng = np.random.default_rng(0)
    words = WordVectors(pl.Series([f"w{n}" for n in range(99)]), rng.normal(size=(99, 40)))
    lengths = np.geomspace(10, 1_000, 150).astype(int)
    texts = {f"{n:03}": " ".join(rng.choice(words.words, k)) for n, k in enumerate(lengths)}

    def trend(correct_quiet):
        vectors = embed(texts, words, correct_quiet=correct_quiet).vectors
        return np.corrcoef(np.log(lengths), np.linalg.norm(vectors, axis=1))[0, 1]

    assert trend(correct_quiet=False) < -0.8
    assert abs(trend(correct_quiet=True)) < 0.15


@pytest.mark.parametrize(
    ("keywords", "kept"),
    [
        ([], [0, 1, 2, 3, 4]),
        (["fpl"], [0, 1]),
        (["#FPL", " "], [1]),
        (["triple captain"], [3]),
        (["(c)", ".*"], [4]),
    ],
)
def test_keywords_match_whole_words_literally_in_any_case(keywords, kept):
    posts = pl.DataFrame({"text": ["FPL!", "my #fpl", "fplx c", "Triple\n captain", "Salah (C)"]})
    selected = posts.with_row_index().filter(counts_towards_eligibility(keywords))
    assert selected["index"].to_list() == kept
