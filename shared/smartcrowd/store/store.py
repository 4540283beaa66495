"""A home's state: a database for what changes, and a folder of files that never do."""

from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from smartcrowd.errors import InputError
from smartcrowd.store.artifacts import Artifacts
from smartcrowd.store.database import connect
from smartcrowd.store.upgrade import upgrade

DATABASE_FILE = "smartcrowd.db"


@dataclass(frozen=True)
class Store:
    home: Path
    engine: sa.Engine
    artifacts: Artifacts

    def close(self) -> None:
        self.engine.dispose()


def open_store(home: Path, database_url: str | None = None) -> Store:
    """Opens a home, creating or upgrading it if need be. The database defaults to SQLite in it."""
    artifacts = Artifacts(home / "artifacts")
    try:
        # It holds people's posts, so a new home is its owner's alone.
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        artifacts.folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise InputError(f"{home} cannot be SmartCrowd's home: {error.strerror}.") from None
    engine = connect(database_url or sa.URL.create("sqlite", database=str(home / DATABASE_FILE)))
    upgrade(engine, home)
    return Store(home, engine, artifacts)
