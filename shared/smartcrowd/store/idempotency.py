"""Which run each caller's idempotency key started."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from smartcrowd.store.artifacts import fingerprint
from smartcrowd.store.database import METADATA, Instant, insert_missing
from smartcrowd.store.store import Store

IDEMPOTENCY_KEYS = sa.Table(
    "idempotency_keys",
    METADATA,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("run", sa.Text, nullable=False),
    sa.Column("time", Instant, nullable=False),
)
LIFETIME = timedelta(days=1)


def recall(store: Store, key: str) -> tuple[str, str] | None:
    """The request that first came with this key, and its run."""
    query = sa.select(*IDEMPOTENCY_KEYS.c["request", "run"]).where(
        IDEMPOTENCY_KEYS.c.key == fingerprint(key), ~_expired()
    )
    with store.engine.connect() as connection:
        row = connection.execute(query).first()
    return (row.request, row.run) if row else None


def remember(store: Store, key: str, request: str, run: str) -> None:
    """Of two callers with the same key, the first is remembered."""
    row = {"key": fingerprint(key), "request": request, "run": run, "time": datetime.now(UTC)}
    with store.engine.begin() as connection:
        connection.execute(IDEMPOTENCY_KEYS.delete().where(_expired()))
        insert_missing(connection, IDEMPOTENCY_KEYS, [row])


def _expired() -> sa.ColumnElement[bool]:
    return IDEMPOTENCY_KEYS.c.time < datetime.now(UTC) - LIFETIME
