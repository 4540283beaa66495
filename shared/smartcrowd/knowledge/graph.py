"""A hierarchy of concepts, and the names by which keywords reach them."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass

from smartcrowd.fpl.names import fold


@dataclass(frozen=True)
class Graph:
    """Concepts by id. ``parents`` may hold cycles, and ``names`` is keyed by folded name."""

    name: str
    labels: dict[str, str]
    parents: dict[str, tuple[str, ...]]
    names: dict[str, tuple[str, ...]]

    @classmethod
    def of(
        cls,
        name: str,
        edges: Iterable[tuple[str, str]],
        labels: dict[str, str] | None = None,
        names: Iterable[tuple[str, str]] | None = None,
    ) -> Graph:
        """Builds a graph from (child, parent) pairs and (name, concept) pairs.

        A concept with no label shows its id. With no ``names``, concepts go by their labels.
        """
        parents = _grouped(edges)
        concepts = sorted(set(parents).union(*parents.values()))
        shown = {concept: (labels or {}).get(concept, concept) for concept in concepts}
        if names is None:
            names = ((label, concept) for concept, label in shown.items())
        folded = ((fold(word), concept) for word, concept in names if concept in shown)
        return cls(name, shown, parents, _grouped(pair for pair in folded if pair[0]))

    def ancestors(self, concept: str, *, hops: int) -> list[tuple[str, ...]]:
        """A shortest path up to each ancestor. Even in a cycle, no concept is its own ancestor."""
        paths: dict[str, tuple[str, ...]] = {concept: (concept,)}
        waiting = deque([concept])
        while waiting and len(path := paths[waiting.popleft()]) <= hops:
            for parent in self.parents.get(path[-1], ()):
                if parent not in paths:
                    paths[parent] = (*path, parent)
                    waiting.append(parent)
        return list(paths.values())[1:]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    groups = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    return {key: tuple(sorted(groups[key])) for key in sorted(groups)}
