"""The crowd: who talks like whom, and who holds a seat."""

import polars as pl

from smartcrowd_services.gateway.access import caller
from smartcrowd_services.gateway.pages.frame import Reply, page, pages
from smartcrowd_services.gateway.people import clusters_of, people_of, type_counts
from smartcrowd_services.gateway.results import CROWD, EXPLANATION
from smartcrowd_services.gateway.shown import shown, why_not

#: More would slow a phone, and hide one another.
_MOST_DOTS = 2_000


@pages.get("/crowd")
def crowd() -> Reply:
    if (result := shown(CROWD)) is None:
        return page("waiting", title="The crowd", reason=why_not(CROWD))
    people = result.value.people.with_columns(x=_as_percent("x"), y=_as_percent("y"))
    named = people_of(result) if caller().sees_people else []
    explained = shown(EXPLANATION)
    return page(
        "crowd",
        round=result.value.round,
        size=len(people),
        # Drawn by position, since the order of the ids would tell who is who.
        dots=_thinned(people).sort("seated", "x", "y").to_dicts(),
        clusters=clusters_of(result),
        types=type_counts(people),
        named={person.participant: person for person in named},
        seated=[person for person in named if person.seated],
        explanation=explained.value if explained else None,
    )


def _as_percent(axis: str) -> pl.Expr:
    values = pl.col(axis).cast(pl.Float64)
    return (5 + 90 * (values - values.min()) / (values.max() - values.min())).fill_nan(50).round(1)


def _thinned(people: pl.DataFrame) -> pl.DataFrame:
    stride = -(-len(people) // _MOST_DOTS)
    return people.filter(pl.col("seated") | (pl.int_range(pl.len()) % stride == 0))
