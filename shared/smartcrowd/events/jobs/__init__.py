"""What each worker can be asked to do.

A job's fields are everything that its step may see: settings, a seed, and the digests of its
inputs. They are also all that its key hashes, so equal jobs are done once.
"""

import json
import re
from dataclasses import dataclass
from typing import ClassVar

from smartcrowd.store.artifacts import Digest, fingerprint
from smartcrowd.store.codec import encode

WORKERS = ("ingestion", "embedding", "classification", "clustering", "evaluation")


@dataclass(frozen=True)
class Job:
    worker: ClassVar[str]

    def __init_subclass__(cls) -> None:
        # A job is declared in the module that bears its worker's name.
        cls.worker = cls.__module__.rpartition(".")[2]

    @classmethod
    def stage(cls) -> str:
        return "-".join(re.findall("[A-Z][a-z]*", cls.__name__)).lower()

    def encoded(self) -> str:
        return json.dumps(encode(self))

    def key(self, code: str) -> str:
        return fingerprint(code + self.encoded())


@dataclass(frozen=True)
class StagedFile:
    """A user's file, copied into the store so that a worker on any host can read it."""

    name: str
    digest: Digest
