"""The crowd in totals, which anyone may see, and person by person, which few may."""

from dataclasses import dataclass
from datetime import datetime

import polars as pl
from werkzeug.exceptions import Forbidden

from smartcrowd.events.outputs import Portrait, Ranked
from smartcrowd.store.frames import read_table, scan
from smartcrowd.tables.schema import TABLES
from smartcrowd_services.gateway.access import caller
from smartcrowd_services.gateway.context import board, gateway
from smartcrowd_services.gateway.results import Result


@dataclass(frozen=True)
class Cluster:
    cluster: int
    people: int
    seats: int
    words: list[str]
    #: How many of its people are of each strategy type.
    types: dict[str, int]


@dataclass(frozen=True)
class Person:
    participant: str
    name: str
    cluster: int
    x: float
    y: float
    type: str | None
    seated: bool


@dataclass(frozen=True)
class Statement:
    """A post that was counted as its author's vote."""

    participant: str
    name: str
    player: str
    post: str
    time: datetime
    text: str


def clusters_of(result: Result[Portrait]) -> list[Cluster]:
    def summarise() -> list[Cluster]:
        people, words = result.value.people, result.value.words
        return [
            Cluster(
                cluster,
                len(group),
                int(group["seated"].sum()),
                words.filter(cluster=cluster)["word"].to_list(),
                type_counts(group),
            )
            for (cluster,), group in people.sort("cluster").group_by("cluster", maintain_order=True)
        ]

    return board().once(("clusters", result.digest), summarise)


def type_counts(people: pl.DataFrame) -> dict[str, int]:
    return dict(people.drop_nulls("type").group_by("type").len().sort("type").iter_rows())


def people_of(result: Result[Portrait]) -> list[Person]:
    def name() -> list[Person]:
        rows = _named(result.value.people).sort("participant")
        return [Person(**row) for row in rows.iter_rows(named=True)]

    _require_sight()
    return board().once(("people", result.digest), name)


def statements_of(result: Result[Ranked]) -> list[Statement]:
    """The newest first. Cast ballots are secret, and are not among them."""

    def read() -> list[Statement]:
        stated = result.value.sources.drop_nulls("post")
        if stated.is_empty():
            return []
        parts = board().questions.catalog.of("posts")
        recent = [part for part in parts if part.last and part.last >= min(stated["time"])]
        posts = scan(gateway().home.store, TABLES["posts"], recent).select("post", "time", "text")
        quoted = posts.join(stated.lazy(), on=["post", "time"]).collect()
        rows = _named(quoted).sort("time", "participant", descending=True)
        return [Statement(**row) for row in rows.iter_rows(named=True)]

    _require_sight()
    return board().once(("statements", result.digest), read)


def _require_sight() -> None:
    if not caller().sees_people:
        raise Forbidden("The host has not published people's names, posts or types.")


def _named(rows: pl.DataFrame) -> pl.DataFrame:
    known = read_table(gateway().home.store, board().questions.catalog, "participants")
    named = rows.join(known.select("participant", "name"), on="participant", how="left")
    return named.with_columns(name=pl.coalesce("name", "participant"))
