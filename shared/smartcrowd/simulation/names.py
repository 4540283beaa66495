"""Invented names and words, made from syllables."""

from itertools import product

import numpy as np
import polars as pl

_SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfgklmnprstvz", "aeiou")]
# Names end in a consonant and words in a vowel, so no word is ever taken for a player.
_FIRST_NAME_ENDINGS = ("n", "l", "s", "r")
_SURNAME_ENDINGS = ("vek", "dric", "lund", "rosk", "mir", "zan", "nix", "thal")
_CLUB_ENDINGS = ("wick Town", "ford Rovers", "mouth Athletic", "bury Wanderers", "ham Albion")


def first_names(count: int, rng: np.random.Generator) -> pl.Series:
    return _names(count, _FIRST_NAME_ENDINGS, rng)


def surnames(count: int, rng: np.random.Generator) -> pl.Series:
    return _names(count, _SURNAME_ENDINGS, rng)


def club_names(count: int, rng: np.random.Generator) -> pl.Series:
    return _names(count, _CLUB_ENDINGS, rng)


def words(count: int) -> pl.Series:
    """Distinct words of three syllables; there are 343,000 of them."""
    syllables = pl.Series(_SYLLABLES)
    shape = (len(syllables),) * 3
    # A stride that shares no factor with the total visits each word once, and spreads them out.
    first, second, third = np.unravel_index(np.arange(count) * 104_729 % np.prod(shape), shape)
    return syllables.gather(first) + syllables.gather(second) + syllables.gather(third)


def _names(count: int, endings: tuple[str, ...], rng: np.random.Generator) -> pl.Series:
    stems = np.divmod(rng.choice(len(_SYLLABLES) ** 2, count, replace=False), len(_SYLLABLES))
    return pl.Series(
        (_SYLLABLES[first] + _SYLLABLES[second] + ending).title()
        for first, second, ending in zip(*stems, rng.choice(endings, count).tolist(), strict=True)
    )
