"""One rate of requests to each outside service, shared by every process."""

import sqlalchemy as sa

from smartcrowd.store.database import METADATA, insert_missing, sole_writer
from smartcrowd.store.store import Store

PACE = sa.Table(
    "pace",
    METADATA,
    sa.Column("service", sa.Text, primary_key=True),
    # In seconds since the epoch.
    sa.Column("free_at", sa.Double, nullable=False),
)


def take_slot(store: Store, service: str, now: float, *, gap: float) -> float:
    """0 if a request may go now, which holds back the next for ``gap``; else the time to wait."""
    with sole_writer(store.engine) as connection:
        insert_missing(connection, PACE, [{"service": service, "free_at": now}])
        free_at: float = connection.execute(
            sa.select(PACE.c.free_at).filter_by(service=service)
        ).scalar_one()
        if free_at <= now:
            connection.execute(PACE.update().filter_by(service=service).values(free_at=now + gap))
    return max(free_at - now, 0)


def hold_back(store: Store, service: str, until: float) -> None:
    pause = PACE.update().filter_by(service=service).where(PACE.c.free_at < until)
    with store.engine.begin() as connection:
        connection.execute(pause.values(free_at=until))
