"""The players and clubs that set each strategy's posts apart.

The shipped classifiers ignore names, so that they last from season to season. Names can still
explain a strategy, as they do in the paper, when they are read from the posts that were labelled.
"""

import polars as pl
from anyascii import anyascii

from smartcrowd.errors import InputError
from smartcrowd.fpl.names import fold, players_by_name
from smartcrowd.knowledge.season import club_names, full_name

_FEWEST_POSTS = 2
_BATCH = 200_000


def named_keywords(
    texts: pl.Series, labels: pl.DataFrame, players: pl.DataFrame, *, top: int = 25
) -> dict[str, dict[str, float]]:
    """Each strategy's telling names, best first, with weights that sum to 1.

    ``labels`` has a row for each text and a Boolean column for each strategy. A name's weight
    follows the share of a strategy's posts that mention it, less the share of the other posts.
    """
    if len(texts) != len(labels):
        raise InputError(f"There are {len(texts)} posts but {len(labels)} rows of labels.")
    mentions = _mentions(texts, players)
    return {
        column.name: _telling_names(mentions, column.cast(pl.Boolean).fill_null(False), top)
        for column in labels
    }


def _telling_names(mentions: pl.DataFrame, labelled: pl.Series, top: int) -> dict[str, float]:
    posts = int(labelled.sum())
    inside = pl.col("inside")
    excess = inside.sum() / max(1, posts) - (~inside).sum() / max(1, len(labelled) - posts)
    best = (
        mentions.with_columns(inside=labelled.gather(mentions["post"]))
        .group_by("name")
        .agg(posts=inside.sum(), excess=excess)
        .filter(pl.col("posts") >= _FEWEST_POSTS, pl.col("excess") > 0)
        .sort("excess", "name", descending=[True, False])
        .head(top)
    )
    return dict(zip(best["name"], best["excess"] / best["excess"].sum(), strict=True))


def _mentions(texts: pl.Series, players: pl.DataFrame) -> pl.DataFrame:
    """A row (post, name) for each player or club in each post."""
    written = pl.DataFrame(
        _spellings(players), schema={"text": pl.String, "name": pl.String}, orient="row"
    )
    patterns = written.with_columns(_spaced()).unique("text", keep="first", maintain_order=True)
    # The first pattern to fit wins, so "Cole Palmer" must come before "Cole".
    patterns = patterns.sort(pl.col("text").str.len_bytes(), descending=True, maintain_order=True)
    found = _spaced().str.extract_many(pl.lit(patterns["text"]).implode(), leftmost=True)
    posts = texts.cast(pl.String).to_frame("text").with_row_index("post")
    return pl.concat(
        posts.slice(start, _BATCH)
        .with_columns(found)
        .explode("text")
        .join(patterns, on="text")
        .select("post", "name")
        .unique()
        for start in range(0, max(1, len(posts)), _BATCH)
    )


def _spellings(players: pl.DataFrame) -> list[tuple[str, str]]:
    """Each way to write a name, with the one form that stands for them all.

    Names keep their capitals, which tell Wood and Cash from wood and cash.
    """
    bearers = players_by_name(players)
    forms = [[club] for club in club_names(players)]
    for row in players.sort("player").iter_rows(named=True):
        own = (row["name"], row["last_name"] or "", full_name(row))
        forms.append([form for form in own if bearers.get(fold(form)) == [row["player"]]])
    return [
        (spelling, names[0])
        for names in forms
        for form in names
        for spelling in (form, anyascii(form), form.upper(), anyascii(form).upper())
    ]


def _spaced() -> pl.Expr:
    """Gives each word a space of its own on both sides, so that only whole words match."""
    words = pl.col("text").str.extract_all(r"[\p{L}\p{N}]+").list.join("  ")
    return pl.format(" {} ", words).alias("text")
