"""Advice for one round, and the score of a season of it."""

from dataclasses import replace

import polars as pl

from smartcrowd.events.jobs.evaluation import RankPlayers, ScoreReplay
from smartcrowd.events.outputs import Ranked
from smartcrowd.fpl.advice import replay
from smartcrowd.fpl.advice.crowd import advising_crowd
from smartcrowd.fpl.advice.ranking import Ranking, rank_players, vote_sources
from smartcrowd.season import Season
from smartcrowd.seeds import generator
from smartcrowd.store.store import Store
from smartcrowd_services.evaluation.evidence import load_checkpoint, load_evidence


def rank(job: RankPlayers, store: Store) -> Ranked:
    known, checkpoints = load_evidence(store, job.evidence)
    if job.stated:
        stated = store.artifacts.load(job.stated, pl.DataFrame)
        known = replace(known, ballots=pl.concat([known.ballots, stated], how="diagonal"))
    latest = load_checkpoint(store, job.latest) if job.latest else None
    method, crowd = advising_crowd(
        known, job.round, checkpoints, latest, job.evidence.settings, method=job.method
    )
    ranking = rank_players(known, job.round, crowd=crowd, method=method)
    return Ranked(ranking, vote_sources(known, job.round, crowd))


def score_replay(job: ScoreReplay, store: Store) -> replay.Replay:
    load = store.artifacts.load
    rankings = [load(digest, Ranking, field="ranking") for digest in job.rankings]
    season, rng = load(job.season, Season), generator(job.seed, "replay")
    return replay.score_replay(season, rankings, scoring=job.scoring, rng=rng)
