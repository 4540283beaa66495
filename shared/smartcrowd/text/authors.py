"""When each author began to post, and when they had posted enough to be described."""

from datetime import UTC, datetime

import polars as pl

from smartcrowd.settings import AuthorSettings
from smartcrowd.text.participant_vectors import counts_towards_eligibility
from smartcrowd.time_rule import happened_before

#: The time that a backtest gives to a post that has none.
LONG_AGO = datetime(1, 1, 2, tzinfo=UTC)


def milestones(posts: pl.LazyFrame, settings: AuthorSettings) -> pl.DataFrame:
    """Rows of participant, ``first_post`` and ``eligible_from``, which is null for the quiet."""
    counted = pl.when(counts_towards_eligibility(settings.keywords)).then("time")
    enough = pl.col("counted").count() >= settings.min_posts
    return (
        posts.select("participant", "time", counted=counted)
        .group_by("participant")
        .agg(
            first_post=pl.col("time").min(),
            eligible_from=pl.when(enough).then(
                pl.col("counted").bottom_k(settings.min_posts).max()
            ),
        )
        .sort("participant")
        .collect()
    )


def eligible_at(authors: pl.DataFrame, instant: datetime, among: pl.Series) -> pl.Series:
    """Those ``among`` the authors who had posted enough by ``instant``."""
    ready = authors.filter(happened_before(instant, column="eligible_from"))["participant"]
    return ready.filter(ready.is_in(among.implode()))
