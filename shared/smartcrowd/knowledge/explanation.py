"""Equation 2 of the 2018 paper: each ancestor of a keyword's concept gains weight / hops."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from smartcrowd.errors import InputError
from smartcrowd.fpl.names import fold
from smartcrowd.knowledge.graph import Graph

HOPS = 3


@dataclass(frozen=True)
class Reason:
    """One term of a score. ``path`` has the labels from the keyword's concept up, ``hops`` long."""

    strategy: str
    keyword: str
    weight: float
    hops: int
    gain: float
    path: tuple[str, ...]


@dataclass(frozen=True)
class Concept:
    """``strategies`` lists every strategy that reaches the concept. The best reason is first."""

    id: str
    label: str
    score: float
    strategies: tuple[str, ...]
    reasons: tuple[Reason, ...]


@dataclass(frozen=True)
class StrategyExplanation:
    """``mapped`` and ``ambiguous`` give the labels that a keyword reached, or could have meant."""

    concepts: tuple[Concept, ...]
    mapped: dict[str, tuple[str, ...]]
    ambiguous: dict[str, tuple[str, ...]]
    unmapped: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    """``shared`` is the paper's Table IV: concepts that several strategies reach, by total."""

    graph: str
    strategies: dict[str, StrategyExplanation]
    shared: tuple[Concept, ...]


def explain(
    keywords: Mapping[str, Mapping[str, float]],
    graph: Graph,
    *,
    links: Mapping[str, str] | None = None,
) -> Explanation:
    """Ranks the concepts behind each strategy's keywords, given with their importances.

    A keyword maps to the concept that ``links`` gives it, if the graph has that one; else to the
    one concept with that name. Failing both, a phrase's words are tried, and share its weight.
    """
    starts, ambiguous = _match(set().union(*keywords.values()), graph, links or {})
    reasons: defaultdict[str, list[Reason]] = defaultdict(list)
    for strategy, weights in keywords.items():
        for keyword, weight in weights.items():
            for concept, reason in _climb(strategy, keyword, weight, starts[keyword], graph):
                reasons[concept].append(reason)

    def labelled(concepts: Mapping[str, list[str]], among: list[str]) -> dict[str, tuple[str, ...]]:
        found = (keyword for keyword in among if concepts.get(keyword))
        return {
            keyword: tuple(map(graph.labels.__getitem__, concepts[keyword])) for keyword in found
        }

    strategies = {}
    for strategy, weights in keywords.items():
        best_first = sorted(sorted(weights), key=weights.__getitem__, reverse=True)
        strategies[strategy] = StrategyExplanation(
            concepts=_ranked(reasons, graph, [strategy]),
            mapped=labelled(starts, best_first),
            ambiguous=labelled(ambiguous, best_first),
            unmapped=tuple(word for word in best_first if not (starts[word] or word in ambiguous)),
        )
    overall = _ranked(reasons, graph, list(keywords))
    shared = tuple(concept for concept in overall if len(concept.strategies) > 1)
    return Explanation(graph.name, strategies, shared)


def _match(
    keywords: Iterable[str], graph: Graph, links: Mapping[str, str]
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The concepts of each keyword, and the candidates for keywords that name several."""
    starts, ambiguous = {}, {}
    for keyword in keywords:
        name = fold(keyword)
        if links.get(keyword) in graph.labels:
            starts[keyword] = [links[keyword]]
            continue
        parts = [name] if name in graph.names else name.split()
        fits = [graph.names[part] for part in parts if part in graph.names]
        starts[keyword] = sorted({concepts[0] for concepts in fits if len(concepts) == 1})
        if fits and not starts[keyword]:
            ambiguous[keyword] = sorted(set().union(*fits))
    return starts, ambiguous


def _climb(
    strategy: str, keyword: str, weight: float, starts: list[str], graph: Graph
) -> Iterable[tuple[str, Reason]]:
    if not 0 <= weight < math.inf:
        raise InputError(f"The keyword {keyword!r} has importance {weight}: give 0 or more.")
    for start in starts if weight else ():
        share = float(weight) / len(starts)
        for path in graph.ancestors(start, hops=HOPS):
            hops, labels = len(path) - 1, tuple(graph.labels[concept] for concept in path)
            yield path[-1], Reason(strategy, keyword, share, hops, share / hops, labels)


def _ranked(
    reasons: Mapping[str, list[Reason]], graph: Graph, strategies: list[str]
) -> tuple[Concept, ...]:
    concepts = []
    for concept, every in reasons.items():
        counted = [reason for reason in every if reason.strategy in strategies]
        counted.sort(key=lambda reason: (-reason.gain, reason.strategy, reason.keyword))
        if counted:
            score = math.fsum(reason.gain for reason in counted)
            reaching = tuple(sorted({reason.strategy for reason in every}))
            concepts.append(
                Concept(concept, graph.labels[concept], score, reaching, tuple(counted))
            )
    return tuple(sorted(concepts, key=lambda concept: (-concept.score, concept.id)))
