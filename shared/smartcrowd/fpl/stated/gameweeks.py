"""Which gameweek was open when a post was written, and whether the post speaks of that one."""

from datetime import timedelta

import polars as pl

from smartcrowd.fpl.stated.words import any_of
from smartcrowd.season import Season
from smartcrowd.time_rule import UNDATED

#: For this long after a deadline (or half-way to the next), talk is of the gameweek being played.
IN_PLAY = timedelta(days=4)

_NAMED = r"GW(\d+)"
#: A gameweek that opens its line heads the lines below it.
_HEADING = r"^ (?:(?:[^a-zA-Z ]+|fpl|locked|bus) )*GW(\d+)"
_LOCKED = r"GW(\d+) (?:team |is |~ )*locked|locked (?:in |for |~ |- )*GW(\d+)"
#: Past a post's first sentence, "for GW30" is a plan or a comparison, not the post's subject.
_ASIDE = rf"\b{any_of('in, for, by, until, before, ahead of, wc, wildcard, bb, fh')} GW(\d+)"

_LOOKS_BACK = any_of(r"""
    review, recap, results?, all out, final score, finished, ended, how did, to play,
    \d\d+ (?:\( - \d+ \) )?(?:pts|points)
""")
_LOOKS_AHEAD = any_of("locked, goodluck, bus, draft, reveal, will, ill, gonna, plan(?:s|ning)?")
_NEXT_WEEK = r"\bnext (?:week|weekend|gw|gameweek)\b"


def with_open_round(posts: pl.DataFrame, season: Season) -> pl.DataFrame:
    """Adds the ``round`` with the first ``deadline`` after each post's time, if there is one.

    ``open`` is its number, ``in_play`` tells whether the round before was still being played, and
    ``season_over`` whether the last deadline had passed.
    """
    time, deadline, previous = pl.col("time"), pl.col("deadline"), pl.col("previous")
    number = pl.col("round").str.extract(r"^\D*(\d+)$").cast(pl.Int64, strict=False)
    rounds = (
        season.rounds.filter(deadline < UNDATED)
        .unique("deadline", keep="first", maintain_order=True)
        .select("round", "deadline", previous=deadline.shift(), open=number)
    )
    in_play = time - previous < pl.min_horizontal(IN_PLAY, (deadline - previous) / 2)
    return (
        posts.sort("time")
        .join_asof(
            rounds,
            left_on="time",
            right_on="deadline",
            strategy="forward",
            allow_exact_matches=False,
        )
        .with_columns(
            in_play=in_play.fill_null(False),
            season_over=time.is_not_null() & deadline.is_null() & (len(rounds) > 0),
        )
    )


def about_the_open_gameweek(sentences: pl.DataFrame) -> pl.DataFrame:
    """Keeps the sentences that speak of the open gameweek.

    A sentence is about the gameweek that it names; else the one that its post calls locked; else
    its heading's; else the first that the post names. If there is none, or the open one is unknown,
    it is about the open one unless it reviews a score or comes while the last was still in play.

    ``sentences`` holds every ``sentence`` of each post (``row``) in order, with ``open`` and
    ``in_play``.
    """
    sentence = pl.col("sentence")
    is_aside = (_number(_ASIDE) > pl.col("open")).fill_null(False) & (
        ~pl.col("row").is_first_distinct()
    )
    clues = sentences.with_columns(
        named=_number(_NAMED),
        locked=pl.coalesce(_number(_LOCKED, 1), _number(_LOCKED, 2)),
        heading=_number(_HEADING),
        subject=pl.when(~is_aside).then(_number(_NAMED)),
        back=sentence.str.contains(rf"\b{_LOOKS_BACK}\b"),
        ahead=sentence.str.contains(rf"\b{_LOOKS_AHEAD}\b"),
        bus=sentence.str.contains(r"\bbus\b"),  # A "bus team" is an early one for the next week.
    ).with_columns(
        pl.col("locked", "subject").first(ignore_nulls=True).over("row"),
        pl.col("heading").forward_fill().over("row"),
        pl.col("back", "ahead", "bus").any().over("row"),
    )
    reviews = pl.col("back") & ~pl.col("ahead")
    too_soon = pl.col("in_play") & ~pl.col("bus")
    return clues.filter(
        pl.coalesce(
            pl.coalesce("named", "locked", "heading", "subject") == pl.col("open"),
            ~(reviews | too_soon) | sentence.str.contains(_NEXT_WEEK),
        )
    )


def _number(pattern: str, group: int = 1) -> pl.Expr:
    return pl.col("sentence").str.extract(pattern, group).cast(pl.Int64)
