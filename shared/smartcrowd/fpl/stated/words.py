"""Turns a post into its author's own words, spelt one way and set apart by spaces.

Every rule in this package is a polars pattern, whose engine never backtracks. Where one is
replaced repeatedly it must not look far past its own match, or long posts would take square time.
"""

from collections.abc import Iterable

import polars as pl
from anyascii import anyascii

Rewrite = tuple[str, str]

_ENTITIES = {"&gt;": ">", "&lt;": "<", "&amp;": "&", "&quot;": '"', "&#39;": "'"}

_NOT_THE_AUTHORS = (
    r"(?s)(?-u:\b)RT @.*",  # A repost. Any comment comes before it.
    r"(?ms)^>>> .*",  # Discord quotes the rest of a message like this.
    r"(?m)^[ \t]*>.*",
    r'"[^"]*"|“[^“”]*”|«[^«»]*»',
    r"https?://\S+",
)

#: Symbols that mean something, and the plain text that means the same.
_SYMBOLS = {
    **dict.fromkeys(["Ⓒ", "ⓒ", "🅒", "🅲", "🧢", "\u200d✈"], "©"),  # The last ends a pilot emoji.
    **dict.fromkeys(["🔒", "🔐"], " locked "),
    **dict.fromkeys(["🚌", "🚍"], " bus "),
    **dict.fromkeys(["❓", "❔", "⁉"], "?"),
    **dict.fromkeys(["–", "—", "|", "➡", "→", "▶", "👉"], " - "),
    "🆚": " vs ",
    "🔟": "10",
    "’": "'",
}
#: Letters that are not a plain letter and an accent, such as ø and ß, spelt as `fold` spells them.
_LETTERS = {letter: anyascii(letter) for letter in "æðđıłøœßþ"}

_SPELLING: tuple[Rewrite, ...] = (
    (r"[\p{M}\p{Cf}🏻-🏿*]+", ""),  # Accents, emoji modifiers and Markdown's emphasis.
    (r"^(?:@[a-z0-9_]+\s+)+", ""),  # A reply opens with those whom it answers.
    (r"@[a-z0-9_]+", " someone "),
    # A row of hashtags is no sentence, but one hashtag can be: #CaptainSalah.
    (r"#captain(?:cy|s)? +#", "\n#"),
    (r"(#[a-z0-9]+) +#captain(?:cy|s)?(?-u:\b)", "$1\n"),
    (r"#captain([a-bd-z][a-z]+|c[a-xz][a-z]+)|#([a-z]{3,30})captain(?-u:\b)", "\n$2 captain $1\n"),
    (r"'s(?-u:\b)", " s"),
    (r"'", ""),
    (r"(?-u:\b)([a-z]|capt|vs)\.", "$1 "),  # These stops end no sentence.
    (r"([a-z])-([a-z])", "$1 $2"),
)
_TOKEN = r"[a-z]+|[0-9]+(?:[.,][0-9]+)*|[🇦-🇿]{2}|[^\s#_]|\n"  # A flag is two letters.


def own_words(text: pl.Expr) -> pl.Expr:
    """The text without reposts, quotations and links."""
    text = text.str.replace_many(_ENTITIES)
    return rewritten(text, ((pattern, "\n") for pattern in _NOT_THE_AUTHORS))


def tokens(text: pl.Expr) -> pl.Expr:
    """Lower-case words, numbers, symbols and line breaks, with spaces between.

    Each has a space of its own on both sides, so a search for whole tokens can find neighbours.
    """
    plain = text.str.replace_many(_SYMBOLS).str.normalize("NFKD").str.to_lowercase()
    spelt = rewritten(plain.str.replace_many(_LETTERS), _SPELLING)
    return " " + spelt.str.extract_all(_TOKEN).list.join("  ") + " "


def rewritten(text: pl.Expr, rewrites: Iterable[Rewrite]) -> pl.Expr:
    """The text after each (pattern, replacement) in turn."""
    for pattern, replacement in rewrites:
        text = text.str.replace_all(pattern, replacement)
    return text


def any_of(phrases: str) -> str:
    """A pattern for any one of some comma-separated phrases, which may be patterns themselves."""
    return "(?:" + "|".join(" ".join(phrase.split()) for phrase in phrases.split(",")) + ")"
