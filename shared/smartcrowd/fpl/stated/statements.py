"""Finds the statements in posts that survive every doubt."""

import polars as pl

from smartcrowd.fpl.stated import doubts, grammar
from smartcrowd.fpl.stated.words import own_words, rewritten, tokens

_GAMEWEEK = r"GW(\d+)"
#: A gameweek that opens its line heads the lines below it.
_HEADING = r"^ (?:(?:[^a-zA-Z ]+|fpl|locked|bus) )*GW(\d+)"


def parsed(text: pl.Expr, spellings: pl.DataFrame) -> pl.Expr:
    """Each post as the tokens that `grammar` describes."""
    kind = (
        pl.when(pl.col("spelling").str.contains(r"\w"))
        .then(pl.lit("NAME"))
        .otherwise(pl.lit("ICON"))
    )
    tags = (
        spellings.unique("name")
        .select("spelling", tag=pl.format(" {}{} ", kind, "name"))
        # Of the spellings that start at the same place, the first listed wins.
        .sort(pl.col("spelling").str.len_bytes(), descending=True)
    )
    named = tokens(own_words(text)).str.replace_many(dict(tags.iter_rows()), leftmost=True)
    return rewritten("\n " + named + " \n ", grammar.RULES)


def statements(posts: pl.DataFrame) -> pl.DataFrame:
    """The ``row`` and ``name`` of each statement about the open gameweek.

    ``posts`` has a ``row`` number, its `parsed` ``words``, the number of the ``open`` gameweek
    (null if unknown), and whether the one before was still ``in_play``.
    """
    words, sentence, clause = pl.col("words"), pl.col("sentence"), pl.col("clause")
    return (
        posts.filter(words.str.contains(grammar.STATEMENT) & ~words.str.contains(doubts.OTHER_GAME))
        .select(
            "row",
            "open",
            sentence=words.str.extract_all(doubts.SENTENCE),
            first_named=words.str.extract(_GAMEWEEK),
            looks_back=words.str.contains(doubts.LOOKS_BACK)
            & ~words.str.contains(doubts.LOOKS_AHEAD),
            too_soon=pl.col("in_play") & ~words.str.contains(doubts.NEXT_GAMEWEEK),
        )
        .explode("sentence")
        .with_columns(heading=sentence.str.extract(_HEADING))
        .with_columns(pl.col("heading").forward_fill().over("row"))
        .filter(sentence.str.contains(grammar.STATEMENT))
        .filter(_about_the_open_gameweek(), ~_has(sentence, doubts.IN_SENTENCE))
        .select("row", clause=sentence.str.extract_all(doubts.CLAUSE))
        .explode("clause")
        .filter(clause.str.contains("FIRM") | clause.str.contains(doubts.LOOSE_BUT_CLEAR))
        .filter(~_has(clause, doubts.IN_CLAUSE))
        .select("row", name=clause.str.extract_all(grammar.STATEMENT))
        .explode("name")
        .with_columns(pl.col("name").str.extract(r"(\d+)").cast(pl.UInt32))
        .unique()
    )


def _about_the_open_gameweek() -> pl.Expr:
    """A sentence is about the gameweek that it names, else its heading's, else the post's first."""
    named = pl.coalesce(pl.col("sentence").str.extract(_GAMEWEEK), "heading", "first_named")
    return pl.coalesce(named == pl.col("open"), ~pl.col("looks_back") & ~pl.col("too_soon"))


def _has(text: pl.Expr, reasons: dict[str, str]) -> pl.Expr:
    return pl.any_horizontal(text.str.contains(pattern) for pattern in reasons.values())
