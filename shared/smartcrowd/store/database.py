"""The connection to SQLite or PostgreSQL, and what the two must agree on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

import sqlalchemy as sa

from smartcrowd.errors import InputError

#: Each module that keeps state declares its own tables here.
METADATA = sa.MetaData()
_BUSY_SECONDS = 30
_ADVISORY_LOCK = 0x5C0DE


class Instant(sa.TypeDecorator[datetime]):
    """A time in UTC. SQLite would otherwise drop the zone."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def connect(url: str | sa.URL) -> sa.Engine:
    try:
        address = sa.make_url(url)
    except sa.exc.ArgumentError, ValueError:
        raise InputError("The database URL should look like postgresql://user@host/name.") from None
    # Statements carry people's ids, which must not reach error messages and logs.
    if address.get_backend_name() == "sqlite":
        engine = sa.create_engine(
            address, hide_parameters=True, connect_args={"timeout": _BUSY_SECONDS}
        )
        sa.event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if address.get_backend_name() not in ("postgresql", "postgres"):
        raise InputError(f"The database must be SQLite or PostgreSQL, not {address.drivername}.")
    try:
        return sa.create_engine(
            address.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args={"connect_timeout": 5},
        )
    except ModuleNotFoundError:
        raise InputError("PostgreSQL needs its driver: install smartcrowd[postgres].") from None


@contextmanager
def sole_writer(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A short transaction that no other like it overlaps, so it can read and then write."""
    with engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            # A frozen holder is cut off, or everyone would wait for it.
            timeout = f"SET LOCAL idle_in_transaction_session_timeout = '{_BUSY_SECONDS}s'"
            connection.exec_driver_sql(timeout)
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        yield connection


def insert_missing(connection: sa.Connection, table: sa.Table, rows: list[dict[str, Any]]) -> None:
    """Inserts the rows whose keys are not there yet, whoever else is inserting them."""
    if rows:
        dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
        connection.execute(dialect.insert(table).on_conflict_do_nothing(), rows)


def explain(error: sa.exc.DBAPIError) -> str:
    """The cause alone. The lines that follow it may quote rows."""
    cause = str(error.orig).partition("\n")[0].rstrip(".")
    return f"The database cannot be used: {cause}."


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # Otherwise a forgotten person's rows would linger in free pages.
    connection.execute("PRAGMA secure_delete = ON")
