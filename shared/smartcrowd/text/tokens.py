"""A tokeniser for social media posts."""

import unicodedata
from string import ascii_lowercase

import polars as pl
from anyascii import anyascii

_LINK = r"(?:https?://|www\.)\S+"
_ENTITY = r"&(?:amp|gt|lt|nbsp|quot);"
_NUMBER = r"\d+(?:[.,]\d+)+[a-z]*"
_WORD = r"[#@]?[\p{L}\p{N}_][\p{L}\p{N}\p{Mc}\p{Mn}_--\x{FE0F}]*(?:['’]\p{L}+)*"
_EMOJI = r"\p{Regional_Indicator}{2}|\p{Extended_Pictographic}"
_TOKEN = "|".join([_LINK, _ENTITY, _NUMBER, _WORD, _EMOJI])
_LONGEST_WORD = 60


def split(texts: pl.Series) -> pl.Series:
    """Each post's tokens as written, in lower case. Pass the distinct ones to `normalise`."""
    return texts.str.to_lowercase().str.extract_all(_TOKEN)


def normalise(tokens: pl.Series) -> pl.Series:
    """The word that each token stands for, or null for a link, an HTML entity or a run of noise.

    Latin letters lose their accents, since people type them both ways, and a stretched word
    ("goooooal") is cut to three repeats. Hashtags and handles keep their sign.
    """
    noise = tokens.str.contains(f"^(?:{_LINK}|{_ENTITY})") | (
        tokens.str.len_chars() > _LONGEST_WORD
    )
    stretched = "|".join(f"({letter}{{3}}){letter}+" for letter in ascii_lowercase)
    kept = "".join(f"${{{group + 1}}}" for group in range(stretched.count("|") + 1))
    unusual = tokens.filter(tokens.str.contains(r"[^\x00-\x7f]") & ~noise).unique()
    plain = tokens.replace(unusual, [_plain(token) for token in unusual])
    return plain.str.replace_all(stretched, kept).set(noise, None)


def tokenise(text: str) -> list[str]:
    """The words of one post."""
    return normalise(split(pl.Series([text]))[0]).drop_nulls().to_list()


def _plain(token: str) -> str:
    letters = unicodedata.normalize("NFKC", token) if token[-1].isalnum() else token
    return "".join(anyascii(char) if _is_latin(char) else char for char in letters).lower()


def _is_latin(char: str) -> bool:
    return "À" <= char <= "\u036f" or "Ḁ" <= char <= "ỿ" or char == "’"
