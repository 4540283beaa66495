"""The record of advice that was given before its deadline. Rows are added, and never changed."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from smartcrowd.store.artifacts import fingerprint
from smartcrowd.store.database import METADATA, Instant, insert_missing
from smartcrowd.store.store import Store

LIVE_ADVICE = sa.Table(
    "live_advice",
    METADATA,
    sa.Column("season", sa.Text, primary_key=True),
    sa.Column("round", sa.Text, primary_key=True),
    sa.Column("ranking", sa.Text, primary_key=True),
    sa.Column("given", Instant, nullable=False),
    sa.Column("advice", sa.Text, nullable=False),
)


@dataclass(frozen=True)
class GivenAdvice:
    """``advice`` is the JSON that `captain` prints: totals by player, and nothing about people."""

    season: str
    round: str
    given: datetime
    advice: dict[str, Any]


def record_advice(store: Store, given: GivenAdvice) -> None:
    text = json.dumps(given.advice)
    row = {"season": given.season, "round": given.round, "given": given.given, "advice": text}
    with store.engine.begin() as connection:
        insert_missing(connection, LIVE_ADVICE, [row | {"ranking": fingerprint(text)}])


def final_advice(store: Store, season: str) -> list[GivenAdvice]:
    """The last advice given for each round, in the order in which the rounds were first advised."""
    query = LIVE_ADVICE.select().filter_by(season=season).order_by(LIVE_ADVICE.c.given)
    with store.engine.connect() as connection:
        last = {row.round: row for row in connection.execute(query)}
    return [
        GivenAdvice(season, row.round, row.given, json.loads(row.advice)) for row in last.values()
    ]
