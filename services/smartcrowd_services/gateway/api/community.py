"""Operations on ballots, on the members who cast them, and on what the host shows."""

from functools import partial
from typing import Any

from flask import Response, jsonify
from pydantic import Field

from smartcrowd.store import members
from smartcrowd.store.cast_ballots import Ballot, latest_ballots
from smartcrowd.store.members import Member
from smartcrowd_services.gateway import links
from smartcrowd_services.gateway.access import caller
from smartcrowd_services.gateway.api.shapes import Body, Label, Page, Paging, paged
from smartcrowd_services.gateway.api.spec import operation
from smartcrowd_services.gateway.context import board, gateway
from smartcrowd_services.gateway.options import SiteOptions
from smartcrowd_services.gateway.voting import vote
from smartcrowd_services.runtime.plain import plain

_NOTHING = "", 204


class Vote(Body):
    player: Label = Field(description="An id, or a name that fits one player.")
    round: Label | None = Field(None, description="Give it, or a late vote counts for the next.")


class BallotQuery(Paging):
    round: Label | None = None


class Invitation(Body):
    participant: Label | None = Field(None, description="By default, a newcomer with a new id.")
    name: Label | None = None


@operation("POST /ballots", "member", Ballot, 201)
def cast_ballot(json: Vote) -> tuple[Response, int]:
    """Vote, or change a vote, until the deadline. Repeating a vote stores nothing new."""
    return jsonify(plain(vote(json.player, json.round))), 201


@operation("GET /ballots", "member or host", Page[Ballot])
def list_ballots(query: BallotQuery) -> Response:
    """List this season's cast ballots, newest first. A member sees only their own."""
    matching: dict[str, Any] = {"season": board().questions.season}
    if query.round:
        matching["round"] = query.round
    if member := caller().member:
        matching["participant"] = member.participant
    return paged(query, partial(latest_ballots, gateway().home.store, **matching))


@operation("GET /members", "host", Page[Member])
def list_members(query: Paging) -> Response:
    """List the members, newest first."""
    return paged(query, partial(members.list_members, gateway().home.store))


@operation("POST /members", "host", links.MemberLink, 201)
def issue_link(json: Invitation) -> tuple[Response, int]:
    """Issue a member's link and token. Any earlier one of theirs stops working."""
    return jsonify(plain(links.issue_member_link(json.participant, json.name))), 201


@operation("DELETE /members/<path:participant>/link", "host", None, 204)
def revoke_link(participant: str) -> tuple[str, int]:
    """Revoke a member's link. The ballots that they have cast still count."""
    links.revoke_member_link(participant)
    return _NOTHING


@operation("POST /join-link", "host", links.JoinLink, 201)
def issue_join_link() -> tuple[Response, int]:
    """Issue the link by which members enrol themselves. The one before it stops working."""
    return jsonify(plain(links.issue_join_link())), 201


@operation("DELETE /join-link", "host", None, 204)
def revoke_join_link() -> tuple[str, int]:
    """Stop enrolment. Members keep their own links."""
    links.revoke_join_link()
    return _NOTHING


@operation("GET /options", "anyone", SiteOptions)
def show_options() -> Response:
    """Show what the host has chosen to publish."""
    return jsonify(board().options.model_dump())


@operation("PUT /options", "host", SiteOptions)
def set_options(json: SiteOptions) -> Response:
    """Choose what to publish. An option that is left out returns to its default."""
    json.save(gateway().home.store)
    return jsonify(json.model_dump())
