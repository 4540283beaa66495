"""Spells out each stage's jobs, from a goal's agenda and the outputs of earlier stages."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from smartcrowd.events.agenda import Agenda, Fit, View
from smartcrowd.events.jobs import Job
from smartcrowd.events.jobs.classification import (
    ClassifyPosts,
    ExplainStrategies,
    ReadCaptains,
    TrainClassifiers,
    TypeParticipants,
)
from smartcrowd.events.jobs.clustering import ClusterParticipants
from smartcrowd.events.jobs.embedding import CountWords, EmbedParticipants, TrainWords
from smartcrowd.events.jobs.evaluation import (
    CompareMethods,
    Evidence,
    Fitted,
    PortrayCrowd,
    RankPlayers,
    RunExperiment,
    ScoreMethod,
    ScoreReplay,
    WriteReport,
)
from smartcrowd.events.jobs.ingestion import Survey
from smartcrowd.settings import Settings
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.catalog import Catalog, Shard


def classifier_training(catalog: Catalog, settings: Settings) -> TrainClassifiers:
    examples = next((part.digest for part in catalog.of("examples")), None)
    return TrainClassifiers(examples, settings.strategies.recipe, settings.seed)


class Planner:
    """One method for each stage. A job finds an input by naming the job that made it."""

    def __init__(
        self, survey: Survey, agenda: Agenda, output_of: Callable[[Job], Digest | None]
    ) -> None:
        self._survey = survey
        self._settings = survey.settings
        self._agenda = agenda
        self._output_of = cache(output_of)

    def count_words(self) -> Iterable[Job]:
        return {CountWords(shard) for fit in self._fits for shard in fit.posts + fit.training}

    def train_words(self) -> Iterable[Job]:
        return map(self._training, self._fits)

    def embed_participants(self) -> Iterable[Job]:
        return [job for fit in self._fits for job in self._embedding(fit)]

    def cluster_participants(self) -> Iterable[Job]:
        return [job for fit in self._fits for job in self._clustering(fit)]

    def train_classifiers(self) -> Iterator[Job]:
        if self._fits or self._agenda.players:
            yield self._classifier_training

    def classify_posts(self) -> Iterable[Job]:
        shards = {shard for fit in self._fits for shard in fit.posts}
        return self._classifying(shards.union(self._agenda.posts))

    def type_participants(self) -> Iterable[Job]:
        return map(self._typing, self._fits)

    def explain_strategies(self) -> Iterator[Job]:
        survey = self._survey
        if players := self._agenda.players:
            [models] = self._outputs([self._classifier_training])
            classified = self._outputs(self._classifying(self._agenda.posts))
            yield ExplainStrategies(models, classified, players, survey.graph, survey.lookup)

    def read_captains(self) -> Iterable[Job]:
        return [job for view in self._agenda.views for job in self._reading(view)]

    def score_methods(self) -> Iterable[Job]:
        return [ScoreMethod(method, self._backtest_evidence) for method in self._agenda.methods]

    def compare_methods(self) -> Iterator[Job]:
        if self._agenda.methods:
            scores = self._outputs(self.score_methods())
            yield CompareMethods(scores, self._backtest_evidence, self._agenda.notes)

    def run_experiments(self) -> Iterator[Job]:
        if not self._agenda.experiments:
            return
        shared = (
            self._backtest_evidence,
            tuple(zip(self._agenda.methods, self._outputs(self.score_methods()), strict=True)),
            self._output(self.compare_methods()),
            self._classifier_training.examples,
            self._output(self.explain_strategies()),
        )
        yield from (RunExperiment(name, *shared) for name in self._agenda.experiments)

    def write_report(self) -> Iterator[Job]:
        agenda, season = self._agenda, self._survey.season
        if agenda.experiments:
            found = zip(agenda.experiments, self._outputs(self.run_experiments()), strict=True)
            backtest = self._output(self.compare_methods())
            yield WriteReport(tuple(found), backtest, season, agenda.fingerprint, self._settings)

    def portray_crowd(self) -> Iterator[Job]:
        for view in self._agenda.views:
            if self._survey.goal == "crowd" and view.round:
                latest = self._fitted(view.latest) if view.latest else None
                yield PortrayCrowd(view.round, self._evidence(view), latest)

    def rank_players(self) -> Iterator[Job]:
        for view in self._agenda.views:
            if self._survey.goal in ("advice", "replay") and view.round:
                latest = self._fitted(view.latest) if view.latest else None
                stated = self._output(self._reading(view))
                method = self._survey.method
                yield RankPlayers(view.round, method, self._evidence(view), latest, stated)

    def score_replay(self) -> Iterator[Job]:
        if self._survey.goal == "replay" and (outcomes := self._agenda.outcomes):
            rankings = self._outputs(self.rank_players())
            yield ScoreReplay(outcomes, rankings, self._survey.scoring, self._settings.seed)

    @cached_property
    def _fits(self) -> set[Fit]:
        return {fit for view in self._agenda.views for fit in (*view.fits, view.latest) if fit}

    @cached_property
    def _classifier_training(self) -> TrainClassifiers:
        return classifier_training(self._survey.catalog, self._settings)

    @cached_property
    def _backtest_evidence(self) -> Evidence:
        return self._evidence(self._agenda.views[0])

    def _training(self, fit: Fit) -> Job:
        counted = self._outputs(map(CountWords, fit.training))
        return TrainWords(counted, self._settings.words, self._settings.seed)

    def _embedding(self, fit: Fit) -> Iterator[Job]:
        counted = self._outputs(map(CountWords, fit.posts))
        for word_vectors in self._outputs([self._training(fit)]):
            yield EmbedParticipants(counted, word_vectors, fit.authors, self._settings.authors)

    def _clustering(self, fit: Fit) -> Iterator[Job]:
        settings = self._settings
        for embedded in self._outputs(self._embedding(fit)):
            for structure in self._agenda.structures:
                yield ClusterParticipants(embedded, structure, settings.clusters, settings.seed)

    def _classifying(self, shards: Iterable[Shard]) -> Iterator[Job]:
        for models in self._outputs([self._classifier_training]):
            yield from (ClassifyPosts(shard, models) for shard in shards)

    def _typing(self, fit: Fit) -> Job:
        classified = self._outputs(self._classifying(fit.posts))
        return TypeParticipants(classified, fit.authors, self._settings.strategies.typing)

    def _reading(self, view: View) -> Iterator[Job]:
        if view.round and view.game:
            aliases = Catalog(tuple(self._survey.catalog.of("aliases")))
            yield ReadCaptains(view.recent, view.round, view.game, aliases)

    def _evidence(self, view: View) -> Evidence:
        return Evidence(view.season, tuple(map(self._fitted, view.fits)), self._settings)

    def _fitted(self, fit: Fit) -> Fitted:
        return Fitted(
            fit.instant,
            embedded=self._output(self._embedding(fit)),
            clusters=self._outputs(self._clustering(fit)),
            types=self._output([self._typing(fit)]),
        )

    def _outputs(self, jobs: Iterable[Job]) -> tuple[Digest, ...]:
        """Leaves out the jobs that were skipped."""
        return tuple(filter(None, map(self._output_of, jobs)))

    def _output(self, jobs: Iterable[Job]) -> Digest | None:
        return next(iter(self._outputs(jobs)), None)
