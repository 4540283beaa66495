"""Immutable files, each named by the hash of its content."""

import hashlib
import io
import json
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from smartcrowd.errors import RunError
from smartcrowd.store.codec import decode, encode

Digest = str
DIGEST_LENGTH = 40
_QUOTED_DIGEST = re.compile(f'"([0-9a-f]{{{DIGEST_LENGTH}}})"')


def fingerprint(text: str) -> Digest:
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]


def digests_in(encoded: str) -> set[Digest]:
    """The artifacts that some JSON may refer to."""
    return set(_QUOTED_DIGEST.findall(encoded))


@dataclass(frozen=True)
class Artifacts:
    folder: Path

    def path(self, digest: Digest) -> Path:
        return self.folder / digest[:2] / digest

    def put(self, source: IO[bytes]) -> Digest:
        """Copies a stream in. The file appears whole and durable, or not at all."""
        with tempfile.TemporaryDirectory(dir=self.folder, prefix="tmp") as scratch:
            draft = Path(scratch, "draft")
            with draft.open("w+b") as copy:
                shutil.copyfileobj(source, copy, 1 << 20)
                copy.seek(0)
                digest = hashlib.file_digest(copy, "sha256").hexdigest()[:DIGEST_LENGTH]
                os.fsync(copy.fileno())
            self.path(digest).parent.mkdir(exist_ok=True)
            # Replacing an equal file renews its age, which keeps it from a clean-up under way.
            draft.replace(self.path(digest))
        _sync(self.path(digest).parent)
        return digest

    def save(self, value: object) -> Digest:
        """Stores anything that `smartcrowd.store.codec` can encode, as a zip file."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:

            def write(content: bytes, name: str = "") -> str:
                name = name or str(len(archive.filelist))
                # A bare ZipInfo has a fixed date, so equal values get equal digests.
                archive.writestr(zipfile.ZipInfo(name), content)
                return name

            write(json.dumps(encode(value, write)).encode(), "value.json")
        buffer.seek(0)
        return self.put(buffer)

    def load[T](self, digest: Digest, kind: type[T], *, field: str | None = None) -> T:
        """A saved value, or just one field of a saved dataclass."""
        with self._opened(digest) as archive:
            tree: Any = json.loads(archive.read("value.json"))
            value = decode(tree["of"][field] if field else tree, archive.read)
        if not isinstance(value, kind):
            raise TypeError(f"Artifact {digest} is a {type(value).__name__}, not {kind.__name__}.")
        return value

    def references(self, digest: Digest) -> set[Digest]:
        """The artifacts that a saved value refers to."""
        with self._opened(digest) as archive:
            return digests_in(archive.read("value.json").decode())

    def renew(self, digest: Digest) -> None:
        with suppress(FileNotFoundError):
            os.utime(self.path(digest))

    def remove_unless(self, needed: Container[Digest], *, older_than: datetime) -> int:
        """Removes other files and scratch folders, and gives the bytes that the files held."""
        freed = 0
        for path in [*self.folder.glob("??/*"), *self.folder.glob("tmp*")]:
            with suppress(FileNotFoundError):
                found = path.stat()
                if path.name in needed or found.st_mtime >= older_than.timestamp():
                    continue
                if path.is_dir():
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    path.unlink()
                    freed += found.st_size
        return freed

    @contextmanager
    def _opened(self, digest: Digest) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.path(digest)) as archive:
                yield archive
        except FileNotFoundError, zipfile.BadZipFile:
            raise RunError(
                f"The result {self.path(digest)} is missing or damaged. Every host must share that "
                "folder. `smartcrowd clean --all` has all results made again."
            ) from None


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
