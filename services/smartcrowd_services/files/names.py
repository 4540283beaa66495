"""What a file's name says about it."""

import re
from pathlib import PurePath

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
DELIMITED = (".csv", ".tsv", ".tab", ".psv")
WORKBOOKS = (".xlsx", ".xlsm")
#: Found in folders so as to be refused, not overlooked.
OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
JSON = (".json", ".jsonl", ".ndjson", ".js")
PARQUET = (".parquet", ".pq")

#: An X archive has hundreds of scripts. These hold the posts, and these others say more about them.
X_ARCHIVE_POSTS = re.compile(r"tweets?(-part\d+)?\.js")
X_ARCHIVE_EXTRAS = ("account.js", "note-tweet.js")

_NOT_DATA = re.compile(r"[.~]|__|(readme|licen[cs]e|changelog)\b", re.IGNORECASE)


def split_name(name: str) -> tuple[str, str, str]:
    """A file's title, format and compression: ("picks", ".csv", ".gz"). The last two may be ""."""
    path = PurePath(name)
    compression = path.suffix.lower() if path.suffix.lower() in COMPRESSED else ""
    if compression:
        path = PurePath(path.stem)
    return path.stem, path.suffix.lower(), compression


def is_data(path: PurePath) -> bool:
    """Whether to read a file that was found at this path within a folder or a zip file."""
    if any(_NOT_DATA.match(part) for part in path.parts):
        return False
    _, suffix, compression = split_name(path.name)
    if suffix == ".js":
        return bool(X_ARCHIVE_POSTS.fullmatch(path.name)) or path.name in X_ARCHIVE_EXTRAS
    # Reddit's dumps are named like RC_2024-01.zst.
    is_dump = compression != "" and suffix == ""
    return is_dump or suffix in (*DELIMITED, *WORKBOOKS, *JSON, *PARQUET, *OTHER_WORKBOOKS, ".zip")
