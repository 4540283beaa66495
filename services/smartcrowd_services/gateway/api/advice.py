"""Operations that say whom to captain."""

from dataclasses import dataclass
from typing import Any, Literal

from flask import Response, jsonify
from pydantic import BaseModel, Field

from smartcrowd.errors import InputError
from smartcrowd.events.outputs import Ranked
from smartcrowd.fpl.advice.answer import Advice, Stance
from smartcrowd_services.gateway import squads
from smartcrowd_services.gateway.access import caller
from smartcrowd_services.gateway.api.shapes import About, Label, Page, paged_list
from smartcrowd_services.gateway.api.sources import PagedSource, Source, answer, find
from smartcrowd_services.gateway.api.spec import operation
from smartcrowd_services.gateway.context import board
from smartcrowd_services.gateway.people import Statement, statements_of
from smartcrowd_services.gateway.results import ADVICE, Result
from smartcrowd_services.runtime.plain import plain


class AdviceQuery(Source):
    squad: str | None = Field(None, description="Players' ids or names, separated by commas.")
    entry: Label | None = Field(None, description="An FPL team's id, in place of `squad`.")
    stance: Stance = "points"


@dataclass(frozen=True)
class AdviceAnswer(About, Advice):
    """`captain`, `vice` and `differential` are ids in `ranking`.

    It is `blind` while the week's ballots are kept from the caller.
    """

    gameweek: str
    blind: bool


class Pending(BaseModel):
    """The team is being looked up. Ask again after `Retry-After` seconds."""

    state: Literal["running"]


@operation("GET /advice", "anyone", AdviceAnswer, HTTP_202=Pending)
def show_advice(query: AdviceQuery) -> Response | tuple[Response, int, dict[str, str]]:
    """Say whom to captain, among all players or in one squad."""
    result, stance = find(ADVICE, query), query.stance
    if query.entry and query.squad is not None:
        raise InputError("Give a squad or an entry, not both.")
    if query.entry:
        if (team := squads.look_up(query.entry, result.value.ranking)) is None:
            return jsonify(state="running"), 202, {"Retry-After": "1"}
        body = _advice(result, squads.ranked_players(team, result.value.ranking), stance)
        body["reasons"].append(team.caveat)
    elif query.squad is not None:
        body = _advice(result, squads.listed(query.squad), stance)
    else:
        body = board().once((result.digest, stance), lambda: _advice(result, None, stance))
    return answer(result, body | {"blind": caller().is_blind})


@operation("GET /statements", "anyone", Page[Statement])
def list_statements(query: PagedSource) -> Response:
    """List the posts that count as this week's votes. Visitors need the option `show_people`."""
    return paged_list(query, statements_of(find(ADVICE, query)))


def _advice(result: Result[Ranked], squad: list[str] | None, stance: Stance) -> dict[str, Any]:
    advice = squads.advice_for(result.value.ranking, squad, stance)
    return {**plain(advice), "gameweek": advice.round}
