"""Loads what an evaluation job points to."""

import polars as pl

from smartcrowd.checkpoints import Checkpoint
from smartcrowd.clustering.clusters import Clusters
from smartcrowd.events.jobs.evaluation import Evidence, Fitted
from smartcrowd.season import Season
from smartcrowd.store.store import Store
from smartcrowd.text.participant_vectors import ParticipantVectors


def load_evidence(store: Store, evidence: Evidence) -> tuple[Season, list[Checkpoint]]:
    checkpoints = [load_checkpoint(store, fitted) for fitted in evidence.checkpoints]
    return store.artifacts.load(evidence.season, Season), checkpoints


def load_checkpoint(store: Store, fitted: Fitted) -> Checkpoint:
    load = store.artifacts.load
    clusters = [load(digest, Clusters) for digest in fitted.clusters]
    return Checkpoint(
        fitted.instant,
        load(fitted.embedded, ParticipantVectors, field="vectors") if fitted.embedded else None,
        {found.structure: found for found in clusters},
        load(fitted.types, pl.DataFrame) if fitted.types else None,
    )
