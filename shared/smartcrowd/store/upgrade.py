"""Brings a database up to this release's format."""

import fcntl
from pathlib import Path

import sqlalchemy as sa

from smartcrowd.errors import InputError
from smartcrowd.store.database import sole_writer

MIGRATIONS = Path(__file__).parent / "migrations"
_VERSION = sa.table("alembic_version", sa.column("version_num"))


def upgrade(engine: sa.Engine, home: Path) -> None:
    """Runs the migrations that are due. A store from a newer release is refused, untouched."""
    known = sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
    with engine.connect() as connection:
        found = _revision(connection)
    if found is not None and found not in known:
        raise InputError(
            f"This store has format {found}, from a newer release of SmartCrowd; this release "
            f"reads formats up to {known[-1]}. Upgrade SmartCrowd to open it."
        )
    if found != known[-1]:
        _migrate(engine, home)


def _revision(connection: sa.Connection) -> str | None:
    if not connection.dialect.has_table(connection, "alembic_version"):
        return None
    return connection.scalar(_VERSION.select())


def _migrate(engine: sa.Engine, home: Path) -> None:
    # Alembic takes longer to import than `status` takes to run.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if engine.dialect.name == "sqlite":
        # Of two that change the journal at once, SQLite fails one without waiting.
        with (home / "upgrade.lock").open("w") as lock, engine.connect() as connection:
            fcntl.flock(lock, fcntl.LOCK_EX)
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    # Workers start together, and only one may migrate. The rest find nothing left to do.
    with sole_writer(engine) as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
