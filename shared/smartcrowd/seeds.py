"""Random generators that depend on what is being drawn, never on what was drawn before."""

import zlib
from collections.abc import Iterable

import numpy as np


def generator(seed: int, *purpose: str) -> np.random.Generator:
    """The generator for one purpose, such as ``generator(0, "stand-ins", "random", "12")``.

    Work can then be split, reordered or skipped without changing any result.
    """
    return np.random.default_rng([seed, *(zlib.crc32(word.encode()) for word in purpose)])


def by_name(rng: np.random.Generator, names: Iterable[str]) -> dict[str, np.random.Generator]:
    """A generator for each name, whichever other names there are and in whatever order."""
    seed = int(rng.integers(2**32))
    return {name: generator(seed, name) for name in names}
