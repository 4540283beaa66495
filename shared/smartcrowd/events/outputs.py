"""What steps hand on to one another, where no type of the methods' own fits."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

    from smartcrowd.fpl.advice.ranking import Ranking
    from smartcrowd.text.corpus import Corpus, WordCounts
    from smartcrowd.text.participant_vectors import ParticipantVectors


@dataclass(frozen=True)
class Imported:
    """By table: the rows read, and how many of them were new or replaced a stored row."""

    read: dict[str, int]
    added: dict[str, int]
    corrected: dict[str, int]
    notes: list[str]


@dataclass(frozen=True)
class Counted:
    corpus: Corpus
    counts: WordCounts


@dataclass(frozen=True)
class Embedded:
    vectors: ParticipantVectors
    counts: WordCounts


@dataclass(frozen=True)
class Classified:
    #: Each author's number of ``posts``, and of posts in each strategy.
    counts: pl.DataFrame
    #: The posts that show a strategy, with their labels.
    texts: pl.Series
    labels: pl.DataFrame


@dataclass(frozen=True)
class Ranked:
    ranking: Ranking
    #: Who stated which vote, and in which post. The ranking itself names nobody.
    sources: pl.DataFrame


@dataclass(frozen=True)
class Portrait:
    """The crowd as it stands for a round."""

    round: str
    #: participant, cluster, x, y, type, seated
    people: pl.DataFrame
    #: cluster, word, weight
    words: pl.DataFrame
