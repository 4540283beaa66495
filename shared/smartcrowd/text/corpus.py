"""Posts as numbers. A corpus can be counted in shards, and the shards added up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from smartcrowd.arrays import Ints
from smartcrowd.text.tokens import normalise, split
from smartcrowd.threads import in_threads

_SHARDS_AT_ONCE = 14


@dataclass(frozen=True)
class Corpus:
    """Some posts' running text: post ``i`` is ``words[tokens[starts[i]:starts[i + 1]]]``."""

    words: pl.Series
    tokens: Ints
    starts: Ints


@dataclass(frozen=True)
class WordCounts:
    """How often each author used each word, with shape (authors, words)."""

    authors: pl.Series
    words: pl.Series
    counts: csr_array


def count_posts(posts: pl.DataFrame) -> tuple[Corpus, WordCounts]:
    """Tokenises a frame of ``participant`` and ``text``. Words and authors come out sorted."""
    written = split(posts["text"].fill_null(""))
    post_of_token = np.repeat(np.arange(len(posts), dtype=np.int32), written.list.len())
    spellings, spelling_of_token = _encode(written.explode(empty_as_null=False))
    meanings = normalise(spellings)
    words = meanings.drop_nulls().unique().sort().rename("word")
    tokens = positions(meanings, pl.Enum(words))[spelling_of_token]
    post_of_token, tokens = post_of_token[tokens >= 0], tokens[tokens >= 0]

    authors = posts["participant"].unique().sort()
    author_of_token = positions(posts["participant"], pl.Enum(authors))[post_of_token]
    counts = csr_array(
        (np.ones(len(tokens), np.int32), (author_of_token, tokens)),
        shape=(len(authors), len(words)),
    )
    starts = np.searchsorted(post_of_token, np.arange(len(posts) + 1)).astype(np.int32)
    return Corpus(words, tokens, starts), WordCounts(authors, words, counts)


def add_counts(shards: Sequence[WordCounts], authors: pl.Series, words: pl.Series) -> WordCounts:
    """The shards' total, for the given authors and words alone."""
    by_author, by_word = pl.Enum(authors), pl.Enum(words)

    def add_batch(first: int) -> csr_array:
        batch = shards[first : first + _SHARDS_AT_ONCE]
        # Products of sparse matrices renumber and add in one pass, with nothing to sort.
        stacked = vstack([shard.counts @ _selector(shard.words, by_word) for shard in batch])
        owners = _selector(pl.concat(shard.authors for shard in batch), by_author)
        return (owners.T.tocsr() @ stacked).sorted_indices()

    nothing = csr_array((len(authors), len(words)), dtype=np.int32)
    total = sum(in_threads(add_batch, range(0, len(shards), _SHARDS_AT_ONCE)), nothing)
    return WordCounts(authors, words, total)


def _selector(values: pl.Series, among: pl.Enum) -> csr_array:
    """A row for each value, with a 1 in its column if it has one."""
    columns = positions(values, among)
    found = columns >= 0
    starts = np.concatenate([[0], np.cumsum(found)], dtype=np.int32)
    ones = np.ones(starts[-1], np.int32)
    return csr_array((ones, columns[found], starts), shape=(len(values), len(among.categories)))


def positions(values: pl.Series, among: pl.Enum) -> Ints:
    """Where each value stands in ``among``, or -1."""
    found = values.cast(among, strict=False).to_physical()
    return found.cast(pl.Int32).fill_null(-1).to_numpy()


def _encode(values: pl.Series) -> tuple[pl.Series, Ints]:
    """The distinct values, in no fixed order, and each value's position among them."""
    coded = values.cast(pl.Categorical(pl.Categories.random()))
    codes = coded.to_physical().to_numpy()
    # For each code, any one of the places where it stands.
    places = np.zeros(int(codes.max(initial=0)) + (len(codes) > 0), np.int32)
    places[codes] = np.arange(len(codes), dtype=np.int32)
    return coded.gather(places).cast(pl.String), codes
