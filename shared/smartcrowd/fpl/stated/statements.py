"""Finds the statements in posts that survive every doubt."""

import polars as pl

from smartcrowd.fpl.stated import doubts, grammar
from smartcrowd.fpl.stated.gameweeks import about_the_open_gameweek
from smartcrowd.fpl.stated.words import own_words, rewritten, tokens


def parsed(text: pl.Expr, spellings: pl.DataFrame) -> pl.Expr:
    """Each post as the tokens that `grammar` describes."""
    spelling = pl.col("spelling")
    kind = pl.when(spelling.str.contains(r"\w")).then(pl.lit("NAME")).otherwise(pl.lit("ICON"))
    tags = (
        spellings.unique("name")
        .select(spelling, tag=pl.format(" {}{} ", kind, "name"))
        # Of the spellings that start at the same place, the first listed wins.
        .sort(spelling.str.len_bytes(), descending=True)
    )
    named = tokens(own_words(text)).str.replace_many(dict(tags.iter_rows()), leftmost=True)
    return rewritten("\n " + named + " \n ", grammar.RULES)


def statements(posts: pl.DataFrame) -> pl.DataFrame:
    """The ``row`` and ``name`` of each statement about the open gameweek.

    ``posts`` has a ``row`` number, its `parsed` ``words``, and what `with_open_round` adds.
    """
    words, sentence, clause = pl.col("words"), pl.col("sentence"), pl.col("clause")
    is_fpl = words.str.extract(doubts.GAME, 0).fill_null("fpl") == "fpl"
    return (
        posts.filter(words.str.contains(grammar.STATEMENT))
        .filter(is_fpl, _free_of(doubts.IN_POST, words))
        .select("row", "open", "in_play", sentence=words.str.extract_all(doubts.SENTENCE))
        .explode("sentence")
        .pipe(about_the_open_gameweek)
        .filter(sentence.str.contains(grammar.STATEMENT))
        .filter(_free_of(doubts.IN_SENTENCE, sentence))
        .select("row", clause=sentence.str.extract_all(doubts.CLAUSE))
        .explode("clause")
        .filter(clause.str.contains(doubts.CLEAR))
        .filter(_free_of(doubts.IN_CLAUSE, clause))
        .select("row", name=clause.str.extract_all(grammar.STATEMENT))
        .explode("name")
        .with_columns(name_number(pl.col("name")))
        .unique()
    )


def name_number(token: pl.Expr) -> pl.Expr:
    """The number of the spelling in a token such as ``NAME7``."""
    return token.str.extract(r"\d+", 0).cast(pl.UInt32)


def _free_of(reasons: dict[str, list[str]], text: pl.Expr) -> pl.Expr:
    return ~pl.any_horizontal(text.str.contains("|".join(signs)) for signs in reasons.values())
