"""All that is kept of people who were forgotten: a keyed hash, or mark, of each of their names."""

import hmac
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

import sqlalchemy as sa

from smartcrowd.errors import InputError
from smartcrowd.store.artifacts import Artifacts
from smartcrowd.store.database import METADATA, insert_missing
from smartcrowd.store.store import Store

FORGOTTEN = sa.Table("forgotten", METADATA, sa.Column("mark", sa.Text, primary_key=True))


@dataclass(frozen=True)
class Forgotten:
    """Tells whether a name is a forgotten person's: ``name in forgotten``."""

    key: bytes
    marks: frozenset[str]

    def __bool__(self) -> bool:
        return bool(self.marks)

    def __contains__(self, name: str) -> bool:
        return bool(self) and self.mark(name) in self.marks

    def mark(self, name: str) -> str:
        return hmac.digest(self.key, name.encode(errors="replace"), "sha256").hex()


def key_file(artifacts: Artifacts) -> Path:
    """Team ids are few enough to try them all, so the key is kept out of the database."""
    return artifacts.folder / "forgetting.key"


def read_forgotten(store: Store) -> Forgotten:
    with store.engine.connect() as connection:
        marks = frozenset(connection.scalars(sa.select(FORGOTTEN.c.mark)))
    path = key_file(store.artifacts)
    if marks and not path.exists():
        raise InputError(
            f"{path} is missing, so people who asked to be forgotten cannot be kept out. "
            "Restore it from a backup."
        )
    return Forgotten(path.read_bytes() if marks else b"", marks)


def marks_of(store: Store, names: Iterable[str]) -> tuple[str, ...]:
    forgotten = read_forgotten(store)
    marker = forgotten or Forgotten(_key(key_file(store.artifacts)), frozenset())
    return tuple(sorted(map(marker.mark, names)))


def add_marks(store: Store, marks: Iterable[str]) -> None:
    with store.engine.begin() as connection:
        insert_missing(connection, FORGOTTEN, [{"mark": mark} for mark in marks])


def _key(path: Path) -> bytes:
    # A link makes the file appear whole, and never replaces a key that is already in use.
    with NamedTemporaryFile(dir=path.parent, buffering=0) as draft, suppress(FileExistsError):
        draft.write(secrets.token_hex(32).encode())
        path.hardlink_to(draft.name)
    return path.read_bytes()
