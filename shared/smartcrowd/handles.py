"""Whose posts are whose. A post's author is a participant's id, or one of their handles."""

import polars as pl


def author_links(participants: pl.DataFrame) -> pl.DataFrame:
    """Rows of ``author`` and ``participant``. A handle that two people claim is neither's."""
    handles = participants.select("participant", author="handles").explode("author").drop_nulls()
    # Platforms ignore a handle's case and sign, and so do the readers of their exports.
    plain = handles.with_columns(pl.col("author").str.strip_prefix("@").str.to_lowercase())
    bare = handles.with_columns(pl.col("author").str.strip_prefix("@"))
    links = pl.concat([handles, bare, plain]).unique()
    return links.filter(pl.col("author").is_unique()).sort("author")


def as_participants(authors: pl.Series, links: pl.DataFrame) -> pl.Series:
    return authors.replace(links["author"], links["participant"])
