"""The real data sets, which are kept outside the project."""

import os
from collections import defaultdict
from pathlib import Path

import polars as pl

from smartcrowd.season import Season
from smartcrowd_services.files.discovery import data_files
from smartcrowd_services.files.reading import read_file

DATA = Path(os.environ.get("SMARTCROWD_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


def load_season(*folders: str, name: str | None = None) -> Season:
    """One season from folders under `DATA`. It is named as its rounds are, unless told."""
    tables = _tables([file for file in _files(folders) if not file.name.startswith("posts.")])
    if name is None:
        name = (tables["rounds"]["season"][0] if "rounds" in tables else None) or ""
    return Season.of(tables, name)


def load_posts(*folders: str) -> pl.DataFrame:
    return _tables([file for file in _files(folders) if file.name.startswith("posts.")])["posts"]


def _files(folders: tuple[str, ...]) -> list[Path]:
    return data_files(DATA / folder for folder in folders)


def _tables(files: list[Path]) -> dict[str, pl.DataFrame]:
    frames = defaultdict(list)
    for file in files:
        for batch in read_file(file, file.name, report=print):
            frames[batch.table.name].append(batch.frame)
    return {name: pl.concat(parts) for name, parts in frames.items()}
