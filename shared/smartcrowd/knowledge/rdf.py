"""Reads a hierarchy of concepts from an RDF file."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from smartcrowd.errors import InputError
from smartcrowd.fpl.names import fold
from smartcrowd.knowledge.graph import Graph
from smartcrowd.knowledge.vocabulary import WORDS

#: The most RDF that is read, after unpacking: about a million and a half DBpedia triples.
MOST_BYTES = 200_000_000

_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_LABELS = ("label", "prefLabel", "name")
_DBPEDIA = re.compile(r"https?://dbpedia\.org/(?:ontology|property)/")
#: Most of DBpedia's links are no hierarchy (`before`, `topScorer`), so only these are followed.
_DBPEDIA_UP = ("team", "clubs", "currentclub", "nationalteam", "position", "league")
#: A club's infobox lists its squad under `name`.
_DBPEDIA_DOWN = ("name",)
#: In any other vocabulary a link leads up from its subject, apart from these.
_DOWN = ("narrower", "hasPart", "member")
_SIDEWAYS = ("sameAs", "seeAlso", "related", "exactMatch", "wasDerivedFrom", "isPrimaryTopicOf")
#: Classes such as owl:Thing and skos:Concept subsume everything, and explain nothing.
_GENERIC = "http://www.w3.org/"


def read_graph(path: Path, name: str | None = None) -> Graph:
    """``name`` is the file's name as its owner knows it, and its ending gives the format."""
    name = name or path.name
    try:
        edges, labels = _edges_and_labels(_parse(path, name))
    except SyntaxError as error:
        raise InputError(f"{name} is not valid RDF: {error.msg[:300]}") from None
    if not edges:
        raise InputError(
            f"{name} has no link from a concept to a broader one, such as skos:broader. "
            "See docs/explanation.md for the links that are followed."
        )
    labels = {concept: labels.get(concept) or label_of(concept) for concept in set().union(*edges)}
    leaves = labels.keys() - {parent for _, parent in edges}
    return Graph.of(name, edges, labels, _names(labels, leaves))


def label_of(iri: str) -> str:
    """The words at the end of an IRI: "Eden Hazard" for ``.../resource/Eden_Hazard``."""
    ending = re.sub(r"^.*?/resource/|^.*[/#]", "", iri.rstrip("/#"), count=1)
    return unquote(ending).replace("_", " ")


def _parse(path: Path, name: str) -> Iterable[Quad]:
    ending = PurePath(name.lower())
    unpack = _UNPACKERS.get(ending.suffix)
    syntax = RdfFormat.from_extension((PurePath(ending.stem) if unpack else ending).suffix[1:])
    if syntax is None:
        raise InputError(
            f"{name} is not named as an RDF file. Use .nt, .ttl, .nq, .trig, .n3, .rdf or "
            ".jsonld, plain or followed by .gz, .bz2 or .xz."
        )
    try:
        with (unpack or open)(path, "rb") as file:
            content: bytes = file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{name} cannot be read: {reason}.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} holds over {MOST_BYTES:,} bytes of RDF. Extract a smaller part.")
    # Entities made of entities can grow without bound as they are parsed.
    if syntax == RdfFormat.RDF_XML and re.search(rb"<!ENTITY[^<&]*&", content):
        raise InputError(f"{name} nests XML entities. Convert it to Turtle or N-Triples.")
    # Real dumps are full of IRIs that a strict parser refuses.
    return parse(content, syntax, base_iri="file:///", lenient=True)


def _edges_and_labels(quads: Iterable[Quad]) -> tuple[set[tuple[str, str]], dict[str, str]]:
    edges = set()
    labels: dict[str, tuple[bool, int, str]] = {}
    for quad in quads:
        subject, predicate, target = quad.subject, quad.predicate.value, quad.object
        # Blank nodes have no lasting id, and no name to explain anything by.
        if not isinstance(subject, NamedNode):
            continue
        if isinstance(target, Literal) and (term := _term(predicate)) in _LABELS:
            foreign = not (target.language or "en").startswith("en")
            label = foreign, _LABELS.index(term), target.value
            labels[subject.value] = min(label, labels.get(subject.value, label))
        elif isinstance(target, NamedNode) and not target.value.startswith(_GENERIC):
            pair, step = (subject.value, target.value), _direction(predicate)
            if step:
                edges.add(pair if step > 0 else pair[::-1])
    return edges, {concept: label for concept, (_, _, label) in labels.items()}


@lru_cache(maxsize=1024)
def _term(predicate: str) -> str:
    return label_of(predicate)


@lru_cache(maxsize=1024)
def _direction(predicate: str) -> int:
    """1 if the object subsumes the subject, -1 for the reverse, and 0 for neither."""
    term = _term(predicate)
    if _DBPEDIA.match(predicate):
        return (term in _DBPEDIA_UP) - (term in _DBPEDIA_DOWN)
    return 0 if term in _SIDEWAYS else -1 if term in _DOWN else 1


def _names(labels: dict[str, str], leaves: set[str]) -> Iterator[tuple[str, str]]:
    """Labels; then, where the name is still free, short labels; and last of all surnames."""
    short = {
        concept: re.sub(r"^Category:| \([^(]*\)$| A?\.?F\.?C\.?$", "", label)
        for concept, label in labels.items()
    }
    # A category often has its article's name, and the article is the narrower of the two.
    categories = {concept for concept in labels if "Category:" in concept}
    articles = {concept: short[concept] for concept in labels.keys() - categories}
    surnames = {
        concept: words[-1]
        for concept in leaves - categories
        if 2 <= len(words := short[concept].split()) <= 4 and words[-1].istitle()
        # In "low ownership", "low" is not Joachim Löw.
        if fold(words[-1]) not in WORDS
    }
    taken: set[str] = set()
    for tier in ({concept: labels[concept] for concept in articles}, articles, short, surnames):
        folded = [(fold(name), concept) for concept, name in tier.items()]
        yield from ((name, concept) for name, concept in folded if name not in taken)
        taken.update(name for name, _ in folded)
