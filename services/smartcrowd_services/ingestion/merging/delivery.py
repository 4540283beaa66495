"""Rows on their way in, set down on disk by bucket so that memory stays bounded."""

from collections import Counter, defaultdict
from pathlib import Path

import polars as pl

from smartcrowd.tables.schema import POSTS, Table

_WEEK = pl.col("time").dt.truncate("1w").dt.date()


def post_identities(posts: pl.LazyFrame) -> pl.LazyFrame:
    """Adds 128 bits that stand for each post's key, to be compared within this process only."""
    # With no id, a post is known by its time and its text.
    nameless = pl.when(pl.col("post").is_null()).then(pl.struct("time", "text").hash())
    key = pl.struct(*POSTS.key, nameless=nameless)
    return posts.with_columns(identity=key.hash(1).cast(pl.Int128) * 2**63 + key.hash(2))


class Delivery:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: defaultdict[str, defaultdict[str, list[Path]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self._written = 0
        self.read: Counter[str] = Counter()

    def add(
        self, table: Table, frame: pl.DataFrame, source: str, rows: pl.Series | None = None
    ) -> None:
        """Takes a conformed frame. ``source`` and ``rows`` say where it is from, for messages."""
        position = pl.int_range(pl.len(), dtype=pl.Int64)
        traced = frame.with_columns(
            source=pl.lit(source),
            row=position + 1 if rows is None else rows.cast(pl.Int64),
            arrival=position + self.read[table.name],
        )
        self.read[table.name] += len(frame)
        for (bucket,), piece in traced.group_by(_bucket(table).alias("bucket")):
            self._written += 1
            path = self._folder / str(self._written)
            piece.write_ipc(path, compression="lz4")
            self._files[table.name][str(bucket or "")].append(path)

    def buckets(self, table: Table) -> list[str]:
        return sorted(self._files[table.name])

    def scan(self, table: Table, bucket: str) -> pl.LazyFrame:
        """With the columns ``source``, ``row`` and ``arrival`` added."""
        if paths := self._files[table.name].get(bucket):
            return pl.scan_ipc(paths, glob=False)
        trace = {"source": pl.String(), "row": pl.Int64(), "arrival": pl.Int64()}
        return pl.LazyFrame(schema={**table.empty().schema, **trace})


def _bucket(table: Table) -> pl.Expr:
    if table is POSTS:
        return _WEEK
    return pl.col("season") if table.seasonal else pl.repeat("", pl.len())
