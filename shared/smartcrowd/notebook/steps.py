"""Embed, cluster, classify, choose and score. The same data and seed give the commands' numbers."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from smartcrowd.backtest.run import Backtest, backtest
from smartcrowd.checkpoints import FEWEST_ELIGIBLE, Checkpoint, checkpoint_instants, panel_members
from smartcrowd.clustering.clusters import STRUCTURES, find_clusters
from smartcrowd.crowds.live import seat_crowd
from smartcrowd.crowds.method import Method
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.fpl.advice.answer import Advice, Stance, advise
from smartcrowd.fpl.advice.crowd import advising_crowd
from smartcrowd.fpl.advice.ranking import rank_players
from smartcrowd.handles import as_participants, author_links
from smartcrowd.notebook.frames import Frame, as_table
from smartcrowd.season import Season
from smartcrowd.seeds import generator
from smartcrowd.settings import Settings
from smartcrowd.strategies.examples import shipped_examples
from smartcrowd.strategies.models import label, train
from smartcrowd.strategies.types import participant_types
from smartcrowd.tables.labels import read_ids
from smartcrowd.tables.schema import POSTS
from smartcrowd.text.authors import LONG_AGO, eligible_at, milestones
from smartcrowd.text.corpus import count_posts
from smartcrowd.text.participant_vectors import ParticipantVectors, embed_participants
from smartcrowd.text.word_vectors import train_word_vectors
from smartcrowd.time_rule import happened_before

_DEFAULTS = Settings()
_POSTS_AT_ONCE = 100_000


def embed(posts: Frame, season: Season, settings: Settings = _DEFAULTS) -> Checkpoint:
    """The panel's vectors, from the posts before the first deadline that has enough of them."""
    written = _posts(posts, season)
    authors = milestones(written.lazy(), settings.authors)
    instants = checkpoint_instants(season, authors, settings)
    if not instants:
        raise MissingInputError(
            f"At no deadline had {FEWEST_ELIGIBLE} of the panel written "
            f"{settings.authors.min_posts} posts or more."
        )
    known = written.filter(happened_before(instants[0]))
    corpora, counts = zip(*map(count_posts, known.iter_slices(_POSTS_AT_ONCE)), strict=True)
    words = train_word_vectors(corpora, settings.words, generator(settings.seed, "words"))
    eligible = eligible_at(authors, instants[0], panel_members(season))
    return Checkpoint(instants[0], embed_participants(counts, words, eligible, settings.authors)[0])


def own_vectors(
    participants: Sequence[object], vectors: ArrayLike, known_from: datetime = LONG_AGO
) -> Checkpoint:
    """Vectors made elsewhere, one for each participant, to be used from ``known_from`` on."""
    ids = read_ids(pl.Series("participant", list(participants)))
    rows = np.asarray(vectors, dtype=np.float32)
    if rows.ndim != 2 or len(rows) != len(ids) or not np.isfinite(rows).all():
        raise InputError(
            f"{len(ids)} participants need finite vectors of shape ({len(ids)}, dimensions), "
            f"and these have shape {rows.shape}."
        )
    if ids.has_nulls() or ids.is_duplicated().any():
        raise InputError("Each vector needs a participant of its own.")
    if known_from.tzinfo is None:
        raise InputError("known_from needs a time zone.")
    return Checkpoint(known_from, ParticipantVectors(ids.sort(), rows[ids.arg_sort()]))


def cluster(checkpoint: Checkpoint, settings: Settings = _DEFAULTS) -> Checkpoint:
    """The checkpoint with its cosine, Euclidean and multi-view clusters."""
    vectors, seed = _vectors(checkpoint).vectors, settings.seed
    found = (
        find_clusters(vectors, by, settings.clusters, generator(seed, "clusters", by))
        for by in STRUCTURES
    )
    return replace(checkpoint, clusters={clusters.structure: clusters for clusters in found})


def classify(
    posts: Frame, season: Season, checkpoint: Checkpoint, settings: Settings = _DEFAULTS
) -> Checkpoint:
    """The checkpoint with each of its participants' strategy type, by the shipped examples."""
    members = pl.col("participant").is_in(_vectors(checkpoint).participants.implode())
    known = _posts(posts, season).filter(members, happened_before(checkpoint.instant))
    rng = generator(settings.seed, "classifiers")
    models = train(shipped_examples(), recipe=settings.strategies.recipe, rng=rng)
    labels = label(models, known["text"]).with_columns(known["participant"], posts=1)
    counts = labels.group_by("participant").sum().sort("participant")
    return replace(checkpoint, types=participant_types(counts, typing=settings.strategies.typing))


def choose(
    method: str | Method,
    season: Season,
    round_id: object,
    checkpoint: Checkpoint | None = None,
    settings: Settings = _DEFAULTS,
) -> pl.DataFrame:
    """The method's crowd for a round, if everyone turns out: participant and weight."""
    known, everyone = season.before(str(round_id)), panel_members(season)
    seats = seat_crowd(method, known, str(round_id), checkpoint, everyone, settings)
    return seats.select("participant", "weight")


def score(
    season: Season,
    *checkpoints: Checkpoint,
    methods: Sequence[str | Method] | None = None,
    settings: Settings = _DEFAULTS,
) -> Backtest:
    """The backtest: ``methods``, by default all of them, beside random crowds and everyone."""
    return backtest(replace(season, ballots=season.ballots.clear()), checkpoints, settings, methods)


def captain(
    season: Season,
    round_id: object,
    *,
    squad: Sequence[str] | None = None,
    stance: Stance = "points",
    method: str | None = None,
    checkpoint: Checkpoint | None = None,
    settings: Settings = _DEFAULTS,
) -> Advice:
    """Advice from what was known at the round's deadline."""
    name, known = str(round_id), season.before(str(round_id))
    fitted = [checkpoint] if checkpoint else []
    method, crowd = advising_crowd(known, name, fitted, checkpoint, settings, method=method)
    return advise(rank_players(known, name, crowd=crowd, method=method), squad=squad, stance=stance)


def _posts(posts: Frame, season: Season) -> pl.DataFrame:
    """In the order in which a store keeps them, on which word2vec depends."""
    ordered = as_table(posts, POSTS).sort("time", *POSTS.key, "text")
    owners = as_participants(ordered["participant"], author_links(season.participants))
    return ordered.with_columns(owners, pl.col("time").fill_null(LONG_AGO))


def _vectors(checkpoint: Checkpoint) -> ParticipantVectors:
    if checkpoint.vectors is None:
        raise MissingInputError("The checkpoint has no vectors. Start from `embed`.")
    return checkpoint.vectors
