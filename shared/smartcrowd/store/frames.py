"""Reads and writes the catalog's parts as frames."""

import io
from collections.abc import Iterable

import polars as pl

from smartcrowd.season import Season
from smartcrowd.store.catalog import Catalog, Part, Shard
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import TABLES, Table
from smartcrowd.time_rule import happened_before

#: A part of the posts is also the unit of work: it is counted and classified in one step.
PART_ROWS = 100_000


def scan(store: Store, table: Table, parts: Iterable[Part]) -> pl.LazyFrame:
    paths = [store.artifacts.path(part.digest) for part in parts]
    return pl.scan_parquet(paths, glob=False) if paths else table.empty().lazy()


def read_table(store: Store, catalog: Catalog, name: str) -> pl.DataFrame:
    return scan(store, TABLES[name], catalog.of(name)).collect()


def read_shard(store: Store, shard: Shard) -> pl.DataFrame:
    posts = pl.read_parquet(store.artifacts.path(shard.part), glob=False)
    return posts.filter(happened_before(shard.before)) if shard.before else posts


def read_season(
    store: Store, catalog: Catalog, name: str, only: Iterable[str] | None = None
) -> Season:
    """A season's tables, or for speed ``only`` some of them."""
    within = catalog.within(name)
    tables = only or TABLES.keys() - {"posts"}
    return Season.of({table: read_table(store, within, table) for table in tables}, name)


def write_parts(store: Store, table: str, bucket: str, rows: pl.DataFrame) -> list[Part]:
    """Writes one bucket's rows, in the order given. They count once the catalog lists them."""
    parts = []
    for number, piece in enumerate(rows.iter_slices(PART_ROWS)):
        buffer = io.BytesIO()
        piece.rechunk().write_parquet(buffer, compression_level=1)
        buffer.seek(0)
        times = piece.get_column("time", default=pl.Series([None])).sort().gather([0, -1])
        parts.append(Part(table, bucket, number, store.artifacts.put(buffer), len(piece), *times))
    return parts
