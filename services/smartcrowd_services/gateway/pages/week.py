"""This week: whom to captain."""

from dataclasses import dataclass, field
from typing import cast

from flask import request, session
from werkzeug.exceptions import HTTPException

from smartcrowd.errors import InputError
from smartcrowd.fpl.advice.answer import Advice, Stance, advise
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd_services.gateway import squads
from smartcrowd_services.gateway.access import caller
from smartcrowd_services.gateway.context import board
from smartcrowd_services.gateway.pages.frame import Reply, page, pages, remember
from smartcrowd_services.gateway.people import statements_of
from smartcrowd_services.gateway.results import ADVICE
from smartcrowd_services.gateway.shown import shown, why_not
from smartcrowd_services.gateway.voting import choices

_POSTS_SHOWN = 6


@dataclass
class _Form:
    """What a manager asked for. With nothing in the address, it is what they asked last time."""

    players: list[str]
    typed: str
    entry: str
    stance: str
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    looking_up: bool = False

    @classmethod
    def read(cls, ranking: Ranking) -> _Form:
        given = request.args
        if given.keys().isdisjoint(("player", "squad", "entry", "stance")):
            entry, players, stance = session.get("mine", ("", [], "points"))
            entry = entry if board().options.live_fetching else ""
        else:
            entry, players = given.get("entry", "").strip(), given.getlist("player")
            stance = given.get("stance", "points")
        known = [player for player in dict.fromkeys(players) if player in ranking.places]
        return cls(known, given.get("squad", ""), entry, stance)


@pages.get("/")
def week() -> Reply:
    if not board().questions.catalog.parts:
        return page("empty")
    if (result := shown(ADVICE)) is None:
        return page("waiting", title="This week", reason=why_not(ADVICE))
    ranking, status = result.value.ranking, 200
    form = _Form.read(ranking)
    try:
        advice = _advise(ranking, form)
    except InputError as error:
        advice, form.error, status = None, str(error), 422
    except HTTPException as refusal:
        advice, form.error, status = None, refusal.description, refusal.code or 500
    advice = advice or advise(ranking, squad=form.players or None)
    ballot, as_of = caller().ballot(), result.survey.as_of
    statements = statements_of(result) if caller().sees_people else []
    return page(
        "week",
        advice=advice,
        players={one.player: one for one in ranking.players},
        choices=choices(),
        form=form,
        ballot=ballot,
        counting=bool(ballot and as_of and as_of <= ballot.time),
        statements=statements[:_POSTS_SHOWN],
    ), status


def _advise(ranking: Ranking, form: _Form) -> Advice | None:
    """Leaves the form as it should now be shown."""
    if form.entry:
        if (team := squads.look_up(form.entry, ranking)) is None:
            form.looking_up = True
            return None
        form.players, form.notes = squads.ranked_players(team, ranking), [team.caveat]
    squad = form.players + squads.listed(form.typed)
    advice = squads.advice_for(ranking, squad or None, cast(Stance, form.stance))
    form.players, form.typed = [one.player for one in advice.ranking if squad], ""
    if request.args:
        remember("mine", (form.entry, form.players, form.stance))
    return advice
