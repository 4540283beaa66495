"""Explains the strategies by the concepts that their keywords lead to."""

import polars as pl

from smartcrowd.events.jobs.classification import ExplainStrategies
from smartcrowd.events.outputs import Classified
from smartcrowd.knowledge.explanation import Explanation, explain
from smartcrowd.knowledge.mentions import named_keywords
from smartcrowd.knowledge.rdf import read_graph
from smartcrowd.knowledge.season import season_graph
from smartcrowd.season import Season
from smartcrowd.store.store import Store
from smartcrowd.strategies.models import StrategyModels, keywords

#: The part of a strategy's weight that goes to the names in the user's own posts, if there are any.
_NAMES_WEIGHT = 0.5


def explain_strategies(job: ExplainStrategies, store: Store) -> Explanation:
    load = store.artifacts.load
    players = load(job.season, Season).players
    weights = keywords(load(job.models, StrategyModels))
    shards = [load(shard, Classified) for shard in job.classified]
    if shards and not players.is_empty():
        texts = pl.concat(shard.texts for shard in shards)
        labels = pl.concat(shard.labels for shard in shards)
        for strategy, names in named_keywords(texts, labels, players).items():
            weights[strategy] = _blend(weights[strategy], names)
    if job.graph is None:
        return explain(weights, season_graph(players))

    graph = read_graph(store.artifacts.path(job.graph.digest), job.graph.name)
    if job.lookup is None:
        return explain(weights, graph)
    from smartcrowd_services.classification.dbpedia import look_up  # Loads an HTTP client.

    words = sorted(set().union(*weights.values()))
    return explain(weights, graph, links=look_up(words, job.lookup, within=graph.labels))


def _blend(terms: dict[str, float], names: dict[str, float]) -> dict[str, float]:
    share = _NAMES_WEIGHT if names else 0
    return {
        word: (1 - share) * terms.get(word, 0) + share * names.get(word, 0)
        for word in terms | names
    }
