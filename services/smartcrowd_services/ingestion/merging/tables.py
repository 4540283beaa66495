"""Stores a delivery: all of it, or none."""

from collections import Counter
from datetime import datetime

import polars as pl

from smartcrowd.events.outputs import Imported
from smartcrowd.store.catalog import Catalog, change_catalog
from smartcrowd.store.frames import scan, write_parts
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import PLAYERS, POSTS, TABLES, Table
from smartcrowd.threads import in_threads
from smartcrowd_services.ingestion.merging.delivery import Delivery, post_identities
from smartcrowd_services.ingestion.merging.players import resolve_players
from smartcrowd_services.ingestion.merging.rows import Merged, merge_rows, refuse_contradictions
from smartcrowd_services.ingestion.merging.seasons import joins_first_season, season_of_unnamed


def store_delivery(
    store: Store, delivery: Delivery, *, cause: str, now: datetime, season: str | None = None
) -> Imported:
    """``season`` is for rows that name none. A ``cause`` that was stored before is passed over."""
    merges = [_Merge(store, Catalog(()), delivery, now)]

    def change(catalog: Catalog) -> Catalog:
        merge = _Merge(store, catalog, delivery, now)
        merges.append(merge)
        merge.tables(season_of_unnamed(catalog, delivery, season))
        merge.posts()
        return merge.catalog

    change_catalog(store, cause, change)
    return Imported(dict(delivery.read), dict(merges[-1].added), dict(merges[-1].corrected), [])


class _Merge:
    def __init__(self, store: Store, catalog: Catalog, delivery: Delivery, now: datetime) -> None:
        self._store = store
        self._delivery = delivery
        self._now = now
        self.catalog = catalog
        self.added: Counter[str] = Counter()
        self.corrected: Counter[str] = Counter()

    def tables(self, unnamed: str) -> None:
        # Players come first, since the other tables may call them by name.
        tables = [PLAYERS, *(table for table in TABLES.values() if table not in (PLAYERS, POSTS))]
        if joins_first_season(self.catalog, unnamed):
            for table in (table for table in tables if table.seasonal):
                waiting = self._stored(table, "").collect()
                self._write(table, unnamed, waiting.with_columns(season=pl.lit(unnamed)))
                self._write(table, "", table.empty())
        for table in tables:
            default = unnamed if table.seasonal else ""
            for bucket in sorted({name or default for name in self._delivery.buckets(table)}):
                self._table(table, bucket, takes_unnamed=bucket == default)

    def _table(self, table: Table, bucket: str, *, takes_unnamed: bool) -> None:
        delivered = {bucket, ""} if takes_unnamed else {bucket}
        new = pl.concat(self._delivery.scan(table, name) for name in delivered).collect()
        if table.seasonal:
            new = new.with_columns(season=pl.lit(bucket or None, pl.String))
            new = resolve_players(new, self._stored(PLAYERS, bucket).collect())
        refuse_contradictions(table, new)
        stored = self._stored(table, bucket).collect()
        if self._count(table, merged := merge_rows(table, stored, new, [*table.key], self._now)):
            self._write(table, bucket, merged.rows)

    def posts(self) -> None:
        weeks = self._delivery.buckets(POSTS)
        if not weeks:
            return
        moved = self._moved_posts(weeks)

        def merge(week: str) -> tuple[Merged, int]:
            """Also gives the number of stored posts that have left the week."""
            here = ~pl.col("identity").is_in(moved.filter(week=week)["identity"].implode())
            stored = post_identities(self._stored(POSTS, week)).collect()
            staying = stored.filter(here)
            new = post_identities(self._delivery.scan(POSTS, week)).filter(here).collect()
            merged = merge_rows(POSTS, staying, new, ["identity"], self._now)
            return merged, len(stored) - len(staying)

        touched = sorted({*weeks, *moved["week"]})
        for week, (merged, left) in zip(touched, in_threads(merge, touched), strict=True):
            self.added[POSTS.name] -= left
            self.corrected[POSTS.name] += left
            if self._count(POSTS, merged) or left:
                self._write(POSTS, week, merged.rows.drop("identity"))

    def _moved_posts(self, weeks: list[str]) -> pl.DataFrame:
        """Each ``identity`` and ``week`` that a post has left, because its time was corrected."""

        def places(posts: pl.LazyFrame, week: str, arrival: pl.Expr) -> pl.DataFrame:
            # A post with no id cannot move, so its text need not be read.
            named = posts.drop_nulls("post").with_columns(text=pl.lit(""))
            place = pl.lit(week, pl.Categorical)
            return post_identities(named).select("identity", week=place, arrival=arrival).collect()

        new = pl.concat(places(self._delivery.scan(POSTS, w), w, pl.col("arrival")) for w in weeks)
        stored = [
            places(self._stored(POSTS, week), week, pl.lit(-1, pl.Int64))
            for week in {part.bucket for part in self.catalog.of(POSTS.name)}
        ]
        repeated = pl.concat([*stored, new]).filter(pl.col("identity").is_duplicated())
        final = pl.col("week").get(pl.col("arrival").arg_max()).over("identity")
        return repeated.filter(pl.col("week") != final).cast({"week": pl.String})

    def _count(self, table: Table, merged: Merged) -> int:
        self.added[table.name] += merged.added
        self.corrected[table.name] += merged.corrected
        return merged.added + merged.corrected

    def _stored(self, table: Table, bucket: str) -> pl.LazyFrame:
        return scan(self._store, table, self.catalog.of(table.name, bucket))

    def _write(self, table: Table, bucket: str, rows: pl.DataFrame) -> None:
        # Posts lie in order of time, so that what was known at any instant is a prefix of them.
        order = ("time", *table.key, "text") if table is POSTS else table.key
        parts = write_parts(self._store, table.name, bucket, rows.sort(order))
        self.catalog = self.catalog.replacing(table.name, bucket, parts)
