"""The version of the code, as a step's key sees it."""

import hashlib
from functools import cache
from pathlib import Path

import smartcrowd
import smartcrowd_services


@cache
def code_version() -> str:
    """A hash of the source and the shipped models, so no result outlives the code that made it."""
    content = hashlib.sha256()
    for package in (smartcrowd, smartcrowd_services):
        files = Path(package.__path__[0]).rglob("*.*")
        for path in sorted(file for file in files if file.suffix in (".py", ".json", ".csv")):
            content.update(path.read_bytes())
    return content.hexdigest()[:16]
