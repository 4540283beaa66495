"""What it takes to repeat a study: its data, settings and versions."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from itertools import chain
from platform import python_version

import polars as pl

from smartcrowd.season import Season
from smartcrowd.settings import Settings
from smartcrowd.simulation.tables import SEASON as SIMULATED
from smartcrowd.tables.schema import TABLES

_PACKAGES = ("smartcrowd", "numpy", "scipy", "polars", "scikit-learn", "gensim", "matplotlib")


@dataclass(frozen=True)
class Provenance:
    season: str
    simulated: bool
    fingerprint: str
    settings: Settings
    versions: dict[str, str]

    @classmethod
    def of(cls, season: str, fingerprint: str, settings: Settings, **versions: str) -> Provenance:
        installed = {name: version(name) for name in _PACKAGES} | {"python": python_version()}
        return cls(season, season == SIMULATED, fingerprint, settings, installed | versions)


def data_fingerprint(season: Season, others: Iterable[tuple[str, pl.DataFrame]] = ()) -> str:
    """The SHA-256 of the season's rows and of other named frames', such as posts.

    It does not depend on the order of the rows, or on when and in what pieces they were stored.
    """
    content = hashlib.sha256()
    for name, frame in chain(_studied_tables(season), others):
        row = pl.struct(sorted(set(frame.columns) - {"stored_at"})).struct.json_encode()
        for rows in frame.select(row.sort()).iter_slices():
            content.update("".join(f"{name}{row}\n" for row in rows.to_series()).encode())
    return content.hexdigest()


def _studied_tables(season: Season) -> Iterator[tuple[str, pl.DataFrame]]:
    for name in sorted(TABLES.keys() - {"posts", "ballots", "aliases"}):
        yield name, getattr(season, name)
