"""A participant is the mean of their words' vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats, Ints
from smartcrowd.settings import AuthorSettings
from smartcrowd.text.cooccurrence import product
from smartcrowd.text.corpus import WordCounts, add_counts
from smartcrowd.text.word_vectors import WordVectors


@dataclass(frozen=True)
class ParticipantVectors:
    """One row for each participant, in order of id."""

    participants: pl.Series
    vectors: Floats


def counts_towards_eligibility(keywords: Sequence[str]) -> pl.Expr:
    """Selects the posts with any of these words or phrases, or all posts if there are none."""
    phrases = [r"\s+".join(map(pl.escape_regex, keyword.split())) for keyword in keywords]
    if not (pattern := "|".join(filter(None, phrases))):
        return pl.lit(True)
    return pl.col("text").str.contains(rf"(?i)(?:^|\W)(?:{pattern})(?:\W|$)")


def embed_participants(
    shards: Sequence[WordCounts],
    word_vectors: WordVectors,
    eligible: pl.Series,
    settings: AuthorSettings,
) -> tuple[ParticipantVectors, WordCounts]:
    """The eligible participants' vectors, and the word counts behind them."""
    used = add_counts(shards, eligible.sort(), word_vectors.words)
    totals = used.counts.sum(axis=1)
    sums = product(used.counts.astype(np.float32), word_vectors.vectors)
    vectors = sums / np.maximum(totals, 1).astype(np.float32)[:, None]
    # Someone with no word in the vocabulary tells us nothing, and so stands at the centre.
    centre = vectors.sum(axis=0) / max(np.count_nonzero(totals), 1)
    offsets = np.where(totals[:, None] > 0, vectors - centre, 0)
    if settings.correct_quiet:
        offsets *= _quiet_author_scale(offsets, totals)[:, None]
    vectors = offsets if settings.centre else offsets + centre
    return ParticipantVectors(used.authors, vectors.astype(np.float32)), used


def _quiet_author_scale(offsets: Floats, totals: Ints) -> Floats:
    """Factors that remove the trend of distance from the centre on the number of words.

    The mean of a few words is noisy, and noise looks like distance. Left alone, it would give
    the seats of a diverse crowd to the people about whom the least is known.
    """
    lengths = np.linalg.norm(offsets, axis=1)
    measured = lengths > 0
    log_words = np.log(np.maximum(totals, 1))
    if len(np.unique(totals[measured])) < 3:
        return np.ones(len(offsets), np.float32)
    slope, _ = np.polyfit(log_words[measured], np.log(lengths[measured]), 1)
    # Pure noise falls with the root of the count, so no steeper trend can be blamed on it.
    noise_slope = np.clip(slope, -0.5, 0)
    scale: Floats = np.exp(-noise_slope * (log_words - log_words[measured].mean()))
    return scale.astype(np.float32)
