"""What a survey finds: the instants that a goal looks from, and what was known at each."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from smartcrowd.store.artifacts import Digest
from smartcrowd.store.catalog import Shard

if TYPE_CHECKING:
    from smartcrowd.clustering.clusters import Structure


@dataclass(frozen=True)
class Fit:
    """The makings of one checkpoint."""

    instant: datetime
    posts: tuple[Shard, ...]
    #: Word vectors learn from these posts, which lag behind so that most weeks can reuse them.
    training: tuple[Shard, ...]
    #: A frame of each eligible ``participant`` and the ``author`` names that they post under.
    authors: Digest


@dataclass(frozen=True)
class View:
    """The season as one computation may see it."""

    season: Digest
    fits: tuple[Fit, ...] = ()
    #: For advice: the round, and this week's checkpoint.
    round: str | None = None
    latest: Fit | None = None
    #: The posts that could state a captain for the round, and the tables needed to read them.
    recent: tuple[Shard, ...] = ()
    game: Digest | None = None


@dataclass(frozen=True)
class Agenda:
    views: tuple[View, ...]
    structures: tuple[Structure, ...] = ()
    methods: tuple[str, ...] = ()
    #: The whole season, for a goal that scores its views.
    outcomes: Digest | None = None
    #: Posts to classify for their own sake, outside any checkpoint.
    posts: tuple[Shard, ...] = ()
    notes: tuple[str, ...] = ()
    #: A season of the players alone, for a goal that explains the strategies.
    players: Digest | None = None
    #: For a study: its experiments, and the fingerprint of its data.
    experiments: tuple[str, ...] = ()
    fingerprint: str = ""
