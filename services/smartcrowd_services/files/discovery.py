"""Finds the files to import. It loads no heavy package, since commands call it before any work."""

from collections.abc import Iterable
from pathlib import Path

from smartcrowd.errors import InputError
from smartcrowd_services.files.names import is_data


def data_files(paths: Iterable[Path]) -> list[Path]:
    """Each named file, and the data files anywhere under each named folder, sorted.

    The paths keep their order, so that a correction can follow what it corrects.
    """
    return list(dict.fromkeys(file for path in paths for file in _files_at(path)))


def _files_at(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    if not path.is_dir():
        return [path]
    found = [file for file in path.rglob("*") if is_data(file.relative_to(path)) and file.is_file()]
    if not found:
        raise InputError(f"{path} holds no CSV, TSV, Excel, JSON or Parquet files.")
    return sorted(found)
