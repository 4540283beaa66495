"""Opens plain, compressed and zipped files alike, and refuses decompression bombs."""

import bz2
import gzip
import io
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from compression import zstd
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any

from smartcrowd.errors import InputError
from smartcrowd_services.files import limits
from smartcrowd_services.files.names import is_data, split_name

#: What the libraries raise for a file that is cut short, corrupt or not what its name says.
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile)


_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    # Reddit's dumps need the largest window.
    ".zst": partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}),
}


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: IO[bytes], compression: str) -> None:
        self._packed = packed
        self._source = _DECOMPRESSORS[compression](packed) if compression else packed
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._source.read(len(buffer))
        self._size += len(data)
        refuse_bomb(self._packed.tell(), self._size)
        buffer[: len(data)] = data
        return len(data)


@dataclass(frozen=True)
class Source:
    """One file, on disk or inside a zip file."""

    name: str
    #: How messages refer to it.
    label: str
    open_packed: Callable[[], IO[bytes]]
    #: The files that came with it, by name.
    others: Mapping[str, Callable[[], IO[bytes]]]
    path: Path | None = None

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        with self.open_packed() as packed:
            # A buffer beyond the free allowance meets a bomb before any of it is parsed.
            unpacked: Any = _Unpacked(packed, split_name(self.name)[2])
            stream = io.BufferedReader(unpacked, 2 * limits.FREE_EXPANSION_BYTES)
            stream.peek()
            yield stream

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """The file or an unpacked copy, for formats that are not read from start to end."""
        if self.path and not split_name(self.name)[2]:
            yield self.path
            return
        with TemporaryDirectory() as folder:
            path = Path(folder, "unpacked")
            with self.open() as stream, path.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            yield path

    def beside(self, file_name: str) -> Source | None:
        name = str(PurePath(self.name).with_name(file_name))
        return Source(name, name, self.others[name], self.others) if name in self.others else None


def refuse_bomb(packed_size: int, size: int) -> None:
    if size > limits.FREE_EXPANSION_BYTES + limits.EXPANSION * packed_size:
        raise InputError(
            f"It unpacks to over {limits.EXPANSION} times its size, as a decompression bomb does. "
            "If it is real data, unpack it first."
        )


def sources_in(file: Source) -> Iterator[Source]:
    """The file itself or, if it is a zip file, the data files in it."""
    if split_name(file.name)[1] != ".zip":
        yield file
        return
    with file.open_packed() as packed, zipfile.ZipFile(packed) as archive:
        members = [
            member
            for member in archive.infolist()
            if is_data(PurePosixPath(member.filename)) and not member.is_dir()
        ]
        _check_members(members)
        openers = {str(PurePath(each.filename)): partial(archive.open, each) for each in members}
        for name in sorted(openers):
            yield Source(name, f"{file.label}/{name}", openers[name], openers)


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    if not members:
        raise InputError("It holds no CSV, TSV, Excel, JSON or Parquet files.")
    if len(members) > limits.ZIP_FILES:
        raise InputError(f"It holds over {limits.ZIP_FILES:,} data files. Unzip it first.")
    for member in members:
        if split_name(member.filename)[1] == ".zip":
            raise InputError(f"It holds another zip file, {member.filename}. Unzip it first.")
    check_zip(members)


def check_zip(members: list[zipfile.ZipInfo]) -> None:
    """Refuses, from its index alone, a zip file that cannot or should not be unpacked."""
    # `zipfile` unpacks the other kinds in steps of any size.
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(member.flag_bits & 1 or member.compress_type not in usual for member in members):
        raise InputError("It has a password or an unusual kind of compression. Unzip it first.")
    refuse_bomb(
        sum(member.compress_size for member in members),
        sum(member.file_size for member in members),
    )
