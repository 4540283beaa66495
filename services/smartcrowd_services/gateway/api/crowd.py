"""Operations that describe the crowd."""

from dataclasses import dataclass

from flask import Response

from smartcrowd.knowledge.explanation import Explanation
from smartcrowd_services.gateway.api.shapes import About, Page, paged_list
from smartcrowd_services.gateway.api.sources import PagedSource, Source, answer, find
from smartcrowd_services.gateway.api.spec import operation
from smartcrowd_services.gateway.people import Cluster, Person, clusters_of, people_of, type_counts
from smartcrowd_services.gateway.results import CROWD, EXPLANATION
from smartcrowd_services.runtime.plain import plain


@dataclass(frozen=True)
class Crowd(About):
    """`types` counts the people of each strategy type."""

    round: str
    people: int
    clusters: int
    seats: int
    types: dict[str, int]


@dataclass(frozen=True)
class ExplanationAnswer(About, Explanation):
    """The concepts behind each strategy, and those that the strategies share."""


@operation("GET /crowd", "anyone", Crowd)
def show_crowd(query: Source) -> Response:
    """Show the crowd in totals."""
    result = find(CROWD, query)
    people = result.value.people
    totals = {
        "round": result.value.round,
        "people": len(people),
        "clusters": people["cluster"].n_unique(),
        "seats": people["seated"].sum(),
        "types": type_counts(people),
    }
    return answer(result, totals)


@operation("GET /clusters", "anyone", Page[Cluster])
def list_clusters(query: PagedSource) -> Response:
    """List the clusters, with the words that mark each."""
    return paged_list(query, clusters_of(find(CROWD, query)))


@operation("GET /people", "anyone", Page[Person])
def list_people(query: PagedSource) -> Response:
    """List each person's cluster, type and seat. Visitors need the option `show_people`."""
    return paged_list(query, people_of(find(CROWD, query)))


@operation("GET /explanation", "anyone", ExplanationAnswer)
def show_explanation(query: Source) -> Response:
    """Show the concepts behind the strategies."""
    result = find(EXPLANATION, query)
    return answer(result, plain(result.value))
