"""Simulated posts: bags of Zipf-distributed words, with some sentences about captains."""

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats, Ints
from smartcrowd.simulation import names, phrases
from smartcrowd.simulation.calendar import FIRST_DEADLINE, SECOND, WEEK, shortly_before
from smartcrowd.simulation.choices import Choices
from smartcrowd.simulation.market import Market
from smartcrowd.simulation.people import GROUPS, Leanings

_PRESEASON = 12 * WEEK
_PRESEASON_SHARE = 0.4
#: Nine people in ten start with this many posts, which makes them eligible for a vector.
_REGULAR_POSTS = 10
_TOPIC_WORDS = 150
#: How many of a person's posts are on their group's topic, and how many words in such a post.
_ON_OWN_TOPIC, _TOPICAL = 0.75, 0.45
#: How many pre-season posts argue for a strategy, among people of its type and among the rest.
_TYPE_TALK, _OTHER_TALK = 0.35, 0.005
#: Strategy talk in the season, relative to before it.
_LATER_TALK = 0.3
_STATEMENT_SHARE = 0.03
_BATCH = 200_000


def write_posts(
    count: int,
    writers: Leanings,
    market: Market,
    surnames: pl.Series,
    stated: Choices | None,
    rng: np.random.Generator,
) -> pl.DataFrame:
    """Posts in order of time, with ``author`` (an index), ``time`` (microseconds) and ``text``.

    Some posts give away their author's captain in ``stated``. No other post depends on a pick.
    """
    author, time = _authors_and_times(count, len(writers.group), len(market.hype), rng)
    week = np.maximum(0, (time - FIRST_DEADLINE) // WEEK + 1)
    text = _chatter(writers.group[author], rng)

    talkative = np.where(week == 0, 1, _LATER_TALK)
    # Talk is of the game's two favourites, or of the outsiders behind them.
    contenders = np.argsort(-market.hype, axis=1)
    for is_type, sentences, places in (
        (writers.popular, phrases.POPULAR_TALK, (0, 2)),
        (writers.differential, phrases.DIFFERENTIAL_TALK, (6, 16)),
    ):
        rate = talkative * np.where(is_type, _TYPE_TALK, _OTHER_TALK)[author]
        talk = np.flatnonzero(rng.random(count) < rate)
        players = contenders[week[talk], rng.integers(*places, len(talk))]
        opening = _fill(sentences, surnames.gather(players), rng)
        text = text.scatter(talk, opening + ". " + text.gather(talk))

    if stated is not None:
        may_state = (week > 0) & stated.present[week, author]
        states = np.flatnonzero(may_state & (rng.random(count) < _STATEMENT_SHARE))
        captains = surnames.gather(stated.captain[week[states], author[states]])
        text = text.scatter(states, _fill(phrases.STATEMENTS, captains, rng))
        time[states] = shortly_before(week[states], rng)
    return pl.DataFrame({"author": author, "time": time, "text": text}).sort(
        "time", maintain_order=True
    )


def _authors_and_times(
    count: int, people: int, rounds: int, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    regulars = rng.permutation(people)[people // 10 :]
    assured = np.tile(regulars, _REGULAR_POSTS)[: int(0.8 * count)]
    activity = rng.lognormal(0, 1.2, people)
    others = np.repeat(
        np.arange(people), rng.multinomial(count - len(assured), activity / activity.sum())
    )
    early = (np.arange(count) < len(assured)) | (rng.random(count) < _PRESEASON_SHARE)
    span = np.where(early | (rounds == 1), -_PRESEASON, (rounds - 1) * WEEK) // SECOND
    seconds = np.floor(span * rng.uniform(1e-9, 1, count)).astype(np.int64)
    return np.r_[assured, others], FIRST_DEADLINE + SECOND * seconds


def _chatter(groups: Ints, rng: np.random.Generator) -> pl.Series:
    """One post of 5 to 19 words for each of these authors' groups."""
    # Heaps' law: a vocabulary grows with the square root of the text.
    general = min(300_000, 1_000 + int(130 * np.sqrt(len(groups))))
    vocabulary = _vocabulary(general)
    batches = [pl.Series(dtype=pl.String)]
    for start in range(0, len(groups), _BATCH):
        own = groups[start : start + _BATCH]
        topic = np.where(
            rng.random(len(own)) < _ON_OWN_TOPIC, own, rng.integers(GROUPS, size=len(own))
        )
        lengths = rng.integers(5, 20, len(own)) + 1
        topical = rng.random(lengths.sum()) < _TOPICAL
        word = np.where(topical, general + _TOPIC_WORDS * np.repeat(topic, lengths), 0)
        word += _zipf(np.where(topical, _TOPIC_WORDS, general), rng.random(len(word)))
        # The last word of each post is a line break: one join and one split make every post.
        word[lengths.cumsum() - 1] = len(vocabulary) - 1
        lines = vocabulary.gather(word[:-1]).str.join(" ")
        batches.append(lines.str.split(" \n ").explode())
    return pl.concat(batches)


def _vocabulary(general: int) -> pl.Series:
    """The general words, then each topic's, each commonest first, and last a line break."""
    invented = names.words(general + GROUPS * _TOPIC_WORDS)
    lists = [(0, phrases.COMMON_WORDS)]
    lists += [(general + n * _TOPIC_WORDS, words) for n, words in enumerate(phrases.TOPICS)]
    for start, words in lists:
        invented = invented.scatter(np.arange(start, start + len(words)), words)
    return invented.append(pl.Series(["\n"])).rechunk()


def _zipf(sizes: Ints, uniform: Floats) -> Ints:
    """Ranks below ``sizes``, with chances that fall as 1 / (rank + 2)."""
    return (2 * (sizes / 2 + 1) ** uniform - 2).astype(np.int64)


def _fill(sentences: tuple[str, ...], players: pl.Series, rng: np.random.Generator) -> pl.Series:
    chosen = rng.integers(len(sentences), size=len(players)).tolist()
    return pl.Series(
        [sentences[n].format(player) for n, player in zip(chosen, players, strict=True)],
        dtype=pl.String,
    )
