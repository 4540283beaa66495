"""Copies users' files into the store, where workers can reach them."""

import secrets
from collections.abc import Iterable
from pathlib import Path

from smartcrowd.errors import InputError
from smartcrowd.events.jobs import StagedFile
from smartcrowd.events.jobs.ingestion import ImportFiles
from smartcrowd.store.store import Store


def stage(store: Store, path: Path) -> StagedFile:
    try:
        source = path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    with source:
        return StagedFile(str(path), store.artifacts.put(source))


def import_job(
    files: Iterable[StagedFile], *, table: str | None = None, season: str | None = None
) -> ImportFiles:
    return ImportFiles(tuple(files), new_request(), table, season)


def new_request() -> str:
    """Marks a job that changes the store, so that it is not mistaken for one already done."""
    return secrets.token_hex(16)
