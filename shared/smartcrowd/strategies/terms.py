"""Posts as bags of terms: their words, and their pairs of neighbouring words."""

from collections.abc import Sequence

import polars as pl
from scipy.sparse import csr_array

from smartcrowd.errors import InputError

_NOT_WORDS = r"https?://\S+|@\w+|&\w+;|['’]"
_WORD = r"[\p{L}\d][\p{L}\p{M}\d]*"


def whole_posts(texts: pl.Series) -> pl.DataFrame:
    """Each post as one passage: its row number (post), its text, and an emphasis of 1."""
    return texts.to_frame("text").with_row_index("post").with_columns(emphasis=1.0)


def terms_of(passages: pl.DataFrame) -> pl.DataFrame:
    """A row (post, term, emphasis) for each use of a term. No pair spans two passages."""
    plain = pl.col("text").str.to_lowercase().str.replace_all(_NOT_WORDS, "")
    words = (
        passages.with_row_index("passage")
        .select("passage", "post", "emphasis", term=plain.str.extract_all(_WORD))
        .explode("term")
        .drop_nulls("term")
    )
    pairs = words.with_columns(term=pl.col("term").shift() + " " + pl.col("term")).filter(
        pl.col("passage") == pl.col("passage").shift()
    )
    return pl.concat([words, pairs]).select("post", "term", "emphasis")


def vocabulary_of(terms: pl.DataFrame) -> list[str]:
    """The sorted terms that are in two posts or more. A term of one post can only be memorised."""
    spread = terms.group_by("term").agg(pl.col("post").n_unique())
    vocabulary = sorted(spread.filter(pl.col("post") > 1)["term"])
    if not vocabulary:
        raise InputError(
            "No word occurs in two of the examples, so there is nothing to learn from. "
            "Check that the 'text' column holds the posts."
        )
    return vocabulary


def term_matrix(terms: pl.DataFrame, vocabulary: Sequence[str], *, posts: int) -> csr_array:
    """Each term's greatest emphasis in each post, or 0, with shape (posts, vocabulary)."""
    column = pl.col("term").cast(pl.Enum(vocabulary), strict=False).to_physical()
    cells = (
        terms.with_columns(column)
        .drop_nulls("term")
        .group_by("post", "term", maintain_order=True)
        .max()
    )
    post, term, emphasis = (values.to_numpy() for values in cells)
    return csr_array((emphasis, (post, term)), shape=(posts, len(vocabulary)))
