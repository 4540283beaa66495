"""Where a season stands: which round is open, and when anything last became known."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import polars as pl

from smartcrowd.store.catalog import Catalog
from smartcrowd.store.frames import read_table, scan
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import TABLES
from smartcrowd.time_rule import UNDATED, schedule

_EPOCH = datetime.fromtimestamp(0, UTC)
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Calendar:
    """``rounds`` is the season's schedule, and ``played`` the rounds that have picks or points."""

    catalog: Catalog
    rounds: pl.DataFrame
    played: frozenset[str]

    @classmethod
    def of(cls, store: Store, catalog: Catalog) -> Calendar:
        """``catalog`` holds one season."""

        def rounds_in(*tables: str) -> set[str]:
            columns = (scan(store, TABLES[t], catalog.of(t)).select("round") for t in tables)
            return set(pl.concat(columns).unique().collect()["round"])

        played = rounds_in("picks", "points", "estimates")
        listed, fixtures = (read_table(store, catalog, name) for name in ("rounds", "fixtures"))
        rounds = schedule(listed, fixtures, played | rounds_in("ballots"))
        return cls(catalog, rounds, frozenset(played))

    def open_round(self, now: datetime) -> str | None:
        """The round with the next deadline. Failing that, the one after the last played."""
        ahead = self.rounds.filter(pl.col("deadline").is_between(now, UNDATED, "none"))["round"]
        names: list[str] = self.rounds["round"].to_list()
        after = max((n + 1 for n, name in enumerate(names) if name in self.played), default=0)
        return next(iter([*ahead, *names[after:], *names[-1:]]), None)

    def deadline(self, round_id: str) -> datetime | None:
        """None if the round is unknown or has no date."""
        dated = self.rounds.filter(pl.col("deadline") < UNDATED, round=round_id)
        return next(iter(dated["deadline"]), None)

    def last_news(self, now: datetime) -> datetime:
        """The earliest instant at which all that is known ``now`` was known.

        Asking as of then, not as of the clock, lets a question find its stored answer.
        """
        times = [*self.rounds["deadline"], *self.rounds["resolved"]]
        for part in self.catalog.parts:
            if part.first and part.last and part.first < now:
                times.append(min(part.last, now - _TICK))
        return max((time for time in times if time < now), default=_EPOCH) + _TICK
