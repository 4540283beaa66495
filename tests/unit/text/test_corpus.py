from collections import Counter
from itertools import pairwise

import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.text.corpus import add_counts, count_posts
from smartcrowd.text.tokens import tokenise

TEXTS = st.lists(st.sampled_from(["Salah", "sálah", "#fpl", "🔥", "http://a.b", "?"])).map(" ".join)
POSTS = st.lists(st.tuples(st.sampled_from("abc"), TEXTS), max_size=8)


def frame(posts):
    return pl.DataFrame(posts, {"participant": pl.String, "text": pl.String}, orient="row")


def cells(counted):
    return {
        (counted.authors[int(row)], counted.words[int(column)]): uses
        for (row, column), uses in counted.counts.todok().items()
    }


def running_text(corpus):
    return [corpus.words.gather(corpus.tokens[a:b]).to_list() for a, b in pairwise(corpus.starts)]


@given(POSTS)
def test_a_corpus_holds_each_posts_words_and_each_authors_counts(posts):
    corpus, counted = count_posts(frame(posts))
    assert running_text(corpus) == [tokenise(text) for _, text in posts]
    assert cells(counted) == Counter((who, word) for who, text in posts for word in tokenise(text))


@given(POSTS, POSTS)
def test_shards_add_up_to_the_whole(first, second):
    _, whole = count_posts(frame(first + second))
    shards = [count_posts(frame(posts))[1] for posts in (first, second)]
    assert cells(add_counts(shards, whole.authors, whole.words)) == cells(whole)


def test_only_the_given_authors_and_words_are_added():
    _, counted = count_posts(frame([("a", "salah saka"), ("b", "salah")]))
    total = add_counts([counted, counted], pl.Series(["z", "a"]), pl.Series(["son", "salah"]))
    assert total.counts.toarray().tolist() == [[0, 0], [0, 2]]


def test_a_post_without_text_has_no_words():
    corpus, _ = count_posts(frame([("a", None), ("a", ""), ("b", "salah")]))
    assert running_text(corpus) == [[], [], ["salah"]]
