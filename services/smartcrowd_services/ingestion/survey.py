"""Cuts a goal's pinned inputs by the time rule, so that later steps cannot see the future."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property

import polars as pl

from smartcrowd.checkpoints import FEWEST_ELIGIBLE, checkpoint_instants, panel_members
from smartcrowd.clustering.clusters import STRUCTURES, Structure
from smartcrowd.crowds.registry import METHODS, find_method
from smartcrowd.errors import MissingInputError
from smartcrowd.events.agenda import Agenda, Fit, View
from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.fpl.stated.captains import HORIZON
from smartcrowd.handles import author_links
from smartcrowd.scoring.panel import answers_of
from smartcrowd.season import Season
from smartcrowd.store.catalog import Shard
from smartcrowd.store.frames import read_season, read_shard
from smartcrowd.store.store import Store
from smartcrowd.study.provenance import data_fingerprint
from smartcrowd.study.registry import EXPERIMENTS
from smartcrowd_services.ingestion.post_index import PostIndex

#: Word vectors are trained again at the first deadline with this many times the posts.
RETRAIN_GROWTH = 1.25


def survey(job: Survey, store: Store) -> Agenda:
    if job.method:
        find_method(job.method)
    surveyor = _Surveyor(job, store)
    match job.goal:
        case "backtest":
            return surveyor.backtest()
        case "advice" | "crowd":
            return surveyor.advice()
        case "replay":
            return surveyor.replay()
        case "explanation":
            return surveyor.explanation()
        case "study":
            return surveyor.study()


class _Surveyor:
    def __init__(self, job: Survey, store: Store) -> None:
        self._job = job
        self._store = store
        self._save = store.artifacts.save
        self._season = read_season(store, job.catalog, job.season)

    def backtest(self) -> Agenda:
        if answers_of(self._season).is_empty():
            raise MissingInputError(
                "A backtest needs picks and points, or estimates and truths. Import them first."
            )
        return self._comparison()

    def study(self) -> Agenda:
        job = self._job
        if not job.catalog.parts:
            raise MissingInputError("Nothing is stored yet. Start with `smartcrowd import PATH`.")
        fingerprint = data_fingerprint(self._season, self._texts())
        agenda = replace(self._comparison(), experiments=(*EXPERIMENTS,), fingerprint=fingerprint)
        if not job.catalog.of("posts") or (self._season.players.is_empty() and not job.graph):
            return agenda
        explained = self.explanation()
        return replace(agenda, posts=explained.posts, players=explained.players)

    def advice(self) -> Agenda:
        if self._job.round is None:
            raise MissingInputError(
                "There is no round to advise on. Import a season's gameweeks, or some ballots."
            )
        deadline = self._season.deadline(self._job.round)
        return Agenda((self._view(self._job.round, self._job.as_of or deadline),), self._structures)

    def replay(self) -> Agenda:
        season = self._season
        scored = season.rounds.join(season.points, on="round", how="semi", maintain_order="left")
        if scored.is_empty():
            raise MissingInputError("A replay needs rounds with points. Import a season first.")
        views = tuple(self._view(*row) for row in scored.select("round", "deadline").iter_rows())
        return Agenda(views, self._structures, outcomes=self._save(season))

    def explanation(self) -> Agenda:
        players = Season.of({"players": self._season.players})
        posts = tuple(Shard(part.digest) for part in self._job.catalog.of("posts"))
        return Agenda((), posts=posts, players=self._save(players))

    def _comparison(self) -> Agenda:
        # Ballots would only make every new vote repeat the backtest.
        season = replace(self._season, ballots=self._season.ballots.clear())
        deadlines = season.rounds["deadline"]
        fits = self._fits(season, deadlines[-1]) if len(deadlines) else ()
        view = View(self._save(season), fits)
        return Agenda((view,), STRUCTURES, tuple(METHODS), notes=self._notes(fits))

    def _texts(self) -> Iterator[tuple[str, pl.DataFrame]]:
        for name in ("posts", "examples"):
            for part in self._job.catalog.of(name):
                yield name, read_shard(self._store, Shard(part.digest))

    def _view(self, round_id: str, instant: datetime) -> View:
        known = self._season.as_of(instant)
        deadline = known.deadline(round_id)
        previous = known.rounds.filter(pl.col("deadline") < deadline)["deadline"].tail(1).to_list()
        fits = tuple(fit for fit in self._fits(known, instant) if fit.instant <= deadline)
        # The week's checkpoint stands at the last deadline, so the seats hold still all week.
        weekly = max([*previous, *(fit.instant for fit in fits)]) if fits else None
        latest = self._fit(known, weekly, fits[0].instant, instant) if weekly else None
        view = View(self._save(known), fits, round_id, latest)

        recent = self._posts.shards(instant, since=max([*previous, deadline - HORIZON]))
        if not recent or known.players.is_empty():
            return view
        needed = ("rounds", "players", "market", "participants")
        game = Season.of({table: getattr(known, table) for table in needed}, known.name)
        return replace(view, recent=recent, game=self._save(game))

    def _fits(self, season: Season, cutoff: datetime) -> tuple[Fit, ...]:
        if panel_members(season).is_empty():
            return ()
        instants = checkpoint_instants(season, self._posts.authors(cutoff), self._job.settings)
        return tuple(self._fit(season, instant, instants[0], cutoff) for instant in instants)

    def _fit(self, season: Season, instant: datetime, first: datetime, cutoff: datetime) -> Fit:
        posts, seen = self._posts, min(instant, cutoff)
        trained = min(first, cutoff)
        for deadline in season.rounds["deadline"]:
            if trained < deadline <= seen and (
                posts.count(deadline) >= RETRAIN_GROWTH * posts.count(trained)
            ):
                trained = deadline
        authors = self._save(posts.eligible(seen, panel_members(season)))
        return Fit(instant, posts.shards(seen), posts.shards(trained), authors)

    def _notes(self, fits: tuple[Fit, ...]) -> tuple[str, ...]:
        if self._job.catalog.of("posts") and not fits:
            return (
                f"The posts were not used: at no deadline had {FEWEST_ELIGIBLE} of the panel "
                f"written {self._job.settings.authors.min_posts} or more. Authors are matched to "
                "the panel by id, or by the handles in the participants table.",
            )
        untimed = sum(part.rows for part in self._job.catalog.of("posts", ""))
        if untimed:
            return (f"{untimed:,} posts have no time, and were taken to precede every deadline.",)
        return ()

    @property
    def _structures(self) -> tuple[Structure, ...]:
        # Only a method that a user names can need more than the multi-view clusters.
        named = self._job.method or ""
        return tuple(by for by in STRUCTURES if by == "multi-view" or named.endswith(by))

    @cached_property
    def _posts(self) -> PostIndex:
        job, links = self._job, author_links(self._season.participants)
        untimed = job.goal in ("backtest", "study")
        return PostIndex(self._store, job.catalog, links, job.settings.authors, untimed=untimed)
