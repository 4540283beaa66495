"""What the embedding worker does."""

from dataclasses import replace

import polars as pl

from smartcrowd.errors import MissingInputError
from smartcrowd.events.jobs.embedding import CountWords, EmbedParticipants, TrainWords
from smartcrowd.events.outputs import Counted, Embedded
from smartcrowd.handles import as_participants
from smartcrowd.seeds import generator
from smartcrowd.store.frames import read_shard
from smartcrowd.store.store import Store
from smartcrowd.text.corpus import Corpus, WordCounts, count_posts
from smartcrowd.text.participant_vectors import embed_participants
from smartcrowd.text.word_vectors import WordVectors, train_word_vectors
from smartcrowd_services.runtime.execution import Handlers


def count_words(job: CountWords, store: Store) -> Counted:
    return Counted(*count_posts(read_shard(store, job.shard)))


def train_words(job: TrainWords, store: Store) -> WordVectors:
    shards = [store.artifacts.load(shard, Corpus, field="corpus") for shard in job.counted]
    trained = train_word_vectors(shards, job.settings, generator(job.seed, "words"))
    if trained.words.is_empty():
        raise MissingInputError(f"No word is used {job.settings.min_count} times or more.")
    return trained


def embed(job: EmbedParticipants, store: Store) -> Embedded:
    load = store.artifacts.load
    links = load(job.authors, pl.DataFrame)
    by_author = (load(shard, WordCounts, field="counts") for shard in job.counted)
    shards = [replace(shard, authors=as_participants(shard.authors, links)) for shard in by_author]
    word_vectors = load(job.word_vectors, WordVectors)
    eligible = links["participant"].unique()
    return Embedded(*embed_participants(shards, word_vectors, eligible, job.settings))


HANDLERS: Handlers = {CountWords: count_words, TrainWords: train_words, EmbedParticipants: embed}
