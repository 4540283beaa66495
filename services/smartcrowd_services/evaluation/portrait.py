"""The crowd as a picture: who stands where, what each cluster talks of, and who holds a seat."""

import polars as pl

from smartcrowd.clustering.layout import map_positions
from smartcrowd.clustering.words import cluster_words
from smartcrowd.crowds.live import seat_crowd
from smartcrowd.errors import MissingInputError
from smartcrowd.events.jobs.evaluation import PortrayCrowd
from smartcrowd.events.outputs import Portrait
from smartcrowd.fpl.advice.crowd import in_touch
from smartcrowd.season import Season
from smartcrowd.store.store import Store
from smartcrowd.text.corpus import WordCounts
from smartcrowd_services.evaluation.evidence import load_checkpoint

_WORDS_PER_CLUSTER = 12


def portray_crowd(job: PortrayCrowd, store: Store) -> Portrait:
    fitted = job.latest
    checkpoint = fitted and load_checkpoint(store, fitted)
    if not (fitted and fitted.embedded and checkpoint and checkpoint.vectors and fitted.clusters):
        raise MissingInputError("Too few of the panel have posted enough to be clustered.")
    known = store.artifacts.load(job.evidence.season, Season)
    members, labels = checkpoint.vectors.participants, checkpoint.clusters["multi-view"].labels
    voters = in_touch(known, job.round)
    voters = voters if voters.is_in(members.implode()).any() else members
    seats = seat_crowd("smartcrowd", known, job.round, checkpoint, voters, job.evidence.settings)
    x, y = map_positions(checkpoint.vectors.vectors).T
    people = pl.DataFrame({"participant": members, "cluster": labels, "x": x, "y": y})
    types = {} if checkpoint.types is None else dict(checkpoint.types["participant", "type"].rows())
    people = people.with_columns(
        type=members.replace_strict(types, default=None, return_dtype=pl.String),
        seated=members.is_in(seats["participant"].implode()),
    )
    counts = store.artifacts.load(fitted.embedded, WordCounts, field="counts")
    return Portrait(job.round, people, cluster_words(counts, labels, top=_WORDS_PER_CLUSTER))
