"""Who had posted how much by when, without reading what they wrote."""

from datetime import datetime
from functools import cached_property

import polars as pl

from smartcrowd.settings import AuthorSettings
from smartcrowd.store.catalog import Catalog, Shard
from smartcrowd.store.frames import scan
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import POSTS
from smartcrowd.text.authors import LONG_AGO, eligible_at, milestones
from smartcrowd.time_rule import happened_before


class PostIndex:
    """``links`` ties ``author`` names to a ``participant``. Only a backtest may see ``untimed``."""

    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        links: pl.DataFrame,
        settings: AuthorSettings,
        *,
        untimed: bool,
    ) -> None:
        self._parts = [part for part in catalog.of(POSTS.name) if untimed or part.first]
        self._posts = scan(store, POSTS, self._parts).with_columns(
            pl.col("time").fill_null(LONG_AGO)
        )
        self._links = links
        self._settings = settings

    def shards(self, instant: datetime, *, since: datetime = LONG_AGO) -> tuple[Shard, ...]:
        """The posts known at ``instant``, leaving out the parts that end before ``since``."""
        return tuple(
            Shard(part.digest, instant if part.last and part.last >= instant else None)
            for part in self._parts
            if (part.first or LONG_AGO) < instant and (part.last or LONG_AGO) >= since
        )

    def count(self, instant: datetime) -> int:
        return int(self._times.search_sorted(pl.Series([instant]), side="left")[0])

    def authors(self, instant: datetime) -> pl.DataFrame:
        """participant, first_post and eligible_from, as far as they were known at ``instant``."""
        return self._authors.filter(happened_before(instant, column="first_post")).with_columns(
            pl.when(happened_before(instant, column="eligible_from")).then("eligible_from")
        )

    def eligible(self, instant: datetime, among: pl.Series) -> pl.DataFrame:
        """A row for each ``author`` name of each ``participant`` who had posted enough."""
        people = eligible_at(self._authors, instant, among).to_frame()
        own_names = people.with_columns(author="participant").join(
            self._links, on="author", how="anti"
        )
        handles = people.join(self._links, on="participant").select(own_names.columns)
        return pl.concat([own_names, handles]).sort(pl.all())

    @cached_property
    def _times(self) -> pl.Series:
        return self._posts.select("time").collect()["time"].sort()

    @cached_property
    def _authors(self) -> pl.DataFrame:
        owner = pl.col("participant").replace(self._links["author"], self._links["participant"])
        return milestones(self._posts.with_columns(owner), self._settings)
