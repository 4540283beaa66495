"""Extracts a football graph from DBpedia, and maps keywords to it through DBpedia Lookup."""

from collections.abc import Container, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from smartcrowd.errors import InputError
from smartcrowd.fpl.names import fold
from smartcrowd.knowledge.rdf import label_of
from smartcrowd_services.http_client import HttpClient, PassingError, PermanentError

PREMIER_LEAGUE = "http://dbpedia.org/resource/Premier_League"
MOST_TRIPLES = 1_000_000

_PAGE = 10_000
_LOOKUP_RESULTS = 10
_ONTOLOGY = "http://dbpedia.org/ontology/"
_LEAGUE, _TEAM, _POSITION, _PLAYER = (
    NamedNode(_ONTOLOGY + term) for term in ("league", "team", "position", "SoccerPlayer")
)
_CATEGORY = NamedNode("http://purl.org/dc/terms/subject")
_BROADER = NamedNode("http://www.w3.org/2004/02/skos/core#broader")


def extract_football_graph(
    endpoint: str, path: Path, *, league: str = PREMIER_LEAGUE, client: HttpClient | None = None
) -> int:
    """Writes a league's clubs, players, positions and categories as N-Triples, and counts them.

    Categories go three levels up, as far as Equation 2 looks. ``path`` is replaced only by a
    whole graph.
    """
    try:
        patterns = _patterns(NamedNode(league))
    except ValueError:
        raise InputError(f"The league {league!r} must be an IRI, like {PREMIER_LEAGUE}.") from None
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"The graph cannot be written to {path}: name a file in a folder.")
    triples: set[Triple] = set()
    with _opened(client) as http:
        for predicate, pattern in patterns:
            for child, parent in _pairs(http, endpoint, pattern, MOST_TRIPLES - len(triples)):
                triples.add(Triple(child, predicate, parent))
            if not triples:
                raise InputError(f"DBpedia lists no club in {league}. Check the league's IRI.")
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        serialize(sorted(triples, key=str), draft, RdfFormat.N_TRIPLES)
        draft.replace(path)
    return len(triples)


def look_up(
    keywords: Iterable[str],
    endpoint: str,
    *,
    within: Container[str] | None = None,
    client: HttpClient | None = None,
) -> dict[str, str]:
    """Each keyword's best resource ``within`` a graph's ids: the ``links`` for `explain`.

    Lookup is fuzzy and finds something for almost any word, so a result counts only if its name
    holds the keyword's words. Keywords with no such result are left out.
    """
    links = {}
    with _opened(client) as http:
        for keyword in sorted(set(keywords)):
            for resource in _search(http, endpoint, fold(keyword)):
                named = set(fold(keyword).split()) <= set(fold(label_of(resource)).split())
                if named and (within is None or resource in within):
                    links[keyword] = resource
                    break
    return links


def _opened(client: HttpClient | None) -> AbstractContextManager[HttpClient]:
    # DBpedia gives a query 120 seconds.
    return nullcontext(client) if client else HttpClient("DBpedia", timeout=130)


def _patterns(league: NamedNode) -> list[tuple[NamedNode, str]]:
    """Each predicate, with a pattern that binds the ``?child`` and ``?parent`` that it joins."""

    def players(variable: str) -> str:
        return f"?club {_LEAGUE} {league} . {variable} {_TEAM} ?club ; a {_PLAYER} ."

    def members(variable: str) -> str:
        return f"{{ {variable} {_LEAGUE} {league} }} UNION {{ {players(variable)} }}"

    subjects = [
        (_LEAGUE, f"?child {_LEAGUE} {league} ."),
        (_TEAM, f"{players('?child')} ?parent {_LEAGUE} {league} ."),
        (_POSITION, players("?child")),
        (_CATEGORY, members("?child")),
        (_BROADER, f"{members('?member')} ?member {_CATEGORY} ?child ."),
        (_BROADER, f"{members('?member')} ?member {_CATEGORY}/{_BROADER} ?child ."),
    ]
    return [
        (predicate, f"{which} ?child {predicate} ?parent . FILTER(isIRI(?parent))")
        for predicate, which in subjects
    ]


def _pairs(
    http: HttpClient, endpoint: str, pattern: str, room: int
) -> Iterator[tuple[NamedNode, NamedNode]]:
    """Every match of the pattern.

    The server answers 200 to a query that it cut short, and refuses large offsets. So each page
    starts after the last key seen, and the rows are checked against a count.
    """
    matches = f"{{ SELECT DISTINCT ?child ?parent WHERE {{ {pattern} }} }}"
    counted = _select(http, endpoint, f"SELECT (COUNT(*) AS ?n) WHERE {{ {matches} }}", "n")
    if len(counted) != 1 or not counted[0][0].isdecimal():
        raise PassingError(f"{http.service} did not finish counting. Try again later.")
    expected = int(counted[0][0])
    if expected > room:
        raise InputError(f"The graph would pass {MOST_TRIPLES:,} triples. Choose a smaller league.")
    # Keys are in ASCII, which every server sorts and compares alike.
    key = 'CONCAT(ENCODE_FOR_URI(STR(?child)), " ", ENCODE_FOR_URI(STR(?parent)))'
    seen, last = 0, ""
    while seen <= expected:
        query = (
            f"SELECT ?child ?parent ?key WHERE {{ {matches} BIND({key} AS ?key) "
            f"FILTER(?key > {Literal(last)}) }} ORDER BY ?key LIMIT {_PAGE}"
        )
        page = _select(http, endpoint, query, "child", "parent", "key")
        if not page:
            break
        seen, last = seen + len(page), page[-1][2]
        yield from _valid_nodes(page)
    if seen != expected:
        raise PassingError(f"{http.service} sent {seen:,} of {expected:,} rows. Try again later.")


def _valid_nodes(rows: list[list[str]]) -> Iterator[tuple[NamedNode, NamedNode]]:
    for child, parent, _ in rows:
        try:
            yield NamedNode(child), NamedNode(parent)
        except ValueError:
            continue  # An IRI with a quote or a space in it cannot be written as N-Triples.


def _select(http: HttpClient, endpoint: str, query: str, *columns: str) -> list[list[str]]:
    reply = http.get(endpoint, {"query": query}, accept="application/sparql-results+json")
    try:
        rows = http.decode(reply)["results"]["bindings"]
        return [[str(row[column]["value"]) for column in columns] for row in rows]
    except KeyError, TypeError:
        raise PermanentError(f"{http.service} sent no SPARQL results. Check its address.") from None


def _search(http: HttpClient, endpoint: str, words: str) -> list[str]:
    if not words:
        return []
    query: dict[str, Any] = {"query": words, "maxResults": _LOOKUP_RESULTS, "format": "JSON_RAW"}
    reply = http.get_json(endpoint, query)
    try:
        return [str(found) for doc in reply["docs"] for found in doc.get("resource", ())]
    except AttributeError, KeyError, TypeError:
        raise PermanentError(f"{http.service} sent no Lookup results. Check its address.") from None
