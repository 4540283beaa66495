"""A backup is a small home of its own: a SQLite database, and the files that its catalog lists.

It has that form whichever database it came from, so it also moves a store between the two.
"""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from smartcrowd.errors import InputError
from smartcrowd.store.artifacts import Artifacts
from smartcrowd.store.catalog import PARTS
from smartcrowd.store.database import sole_writer
from smartcrowd.store.forgotten import key_file
from smartcrowd.store.store import DATABASE_FILE, Store, open_store

#: Left out, since they can be made again from the rest.
_DERIVED = {"runs", "steps", "run_steps", "outcomes"}
_BATCH_ROWS = 10_000


def back_up(store: Store, folder: Path) -> None:
    """Copies the store as of one instant, while it stays in use. The folder appears whole."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty, and its files could be lost. Name a new folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        with closing(open_store(Path(scratch, "backup"))) as draft:
            _copy(store.engine, store.artifacts, draft)
        draft.home.replace(folder)


def restore(folder: Path, store: Store, *, replace: bool = False) -> None:
    """Fills an empty store, or with ``replace`` any store. If it fails, no row has changed."""
    if not (folder / DATABASE_FILE).is_file():
        raise InputError(f"{folder} is not a backup: it has no {DATABASE_FILE}.")
    if not replace and _holds_anything(store):
        raise InputError(
            f"The store at {store.home} is not empty. Restore into a new one, or add --replace to "
            "lose what it holds."
        )
    # An older backup needs upgrading, which is done to a copy.
    with TemporaryDirectory(dir=store.artifacts.folder, prefix="tmp") as scratch:
        for file in folder.glob(f"{DATABASE_FILE}*"):
            shutil.copyfile(file, Path(scratch, file.name))
        with closing(open_store(Path(scratch))) as upgraded:
            _copy(upgraded.engine, Artifacts(folder / "artifacts"), store)


def _copy(source: sa.Engine, files: Artifacts, target: Store) -> None:
    tables = _tables(target)
    with source.connect() as snapshot:
        if snapshot.dialect.name == "sqlite":
            snapshot.exec_driver_sql("BEGIN")
        else:
            snapshot.execution_options(isolation_level="REPEATABLE READ")
        for digest in set(snapshot.scalars(sa.select(PARTS.c.digest))):
            with files.path(digest).open("rb") as part:
                if target.artifacts.put(part) != digest:
                    raise InputError(f"{files.path(digest)} is damaged, so nothing was copied.")
        with sole_writer(target.engine) as connection:
            for table in reversed(tables):
                connection.execute(table.delete())
            for table in (table for table in tables if table.name not in _DERIVED):
                for rows in snapshot.execute(table.select()).partitions(_BATCH_ROWS):
                    connection.execute(table.insert(), [row._asdict() for row in rows])
            if key_file(files).exists():
                shutil.copy(key_file(files), key_file(target.artifacts))


def _holds_anything(store: Store) -> bool:
    kept = [table for table in _tables(store) if table.name not in _DERIVED]
    with store.engine.connect() as connection:
        return any(connection.execute(table.select().limit(1)).first() for table in kept)


def _tables(store: Store) -> list[sa.Table]:
    """Asked of the database, so that a new table cannot be forgotten."""
    found = sa.MetaData()
    found.reflect(store.engine, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables
