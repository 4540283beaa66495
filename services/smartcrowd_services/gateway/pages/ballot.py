"""The ballot, and the links that lead to it."""

import hmac

from flask import request, session
from werkzeug.exceptions import Conflict, NotFound

from smartcrowd.errors import InputError
from smartcrowd.store.members import member_with
from smartcrowd.store.site import site_value
from smartcrowd.store.tokens import hashed
from smartcrowd_services.gateway import links
from smartcrowd_services.gateway.access import caller, note_wrong_token, require
from smartcrowd_services.gateway.context import gateway
from smartcrowd_services.gateway.pages.frame import Reply, go_to, page, pages, remember
from smartcrowd_services.gateway.voting import choices, vote

_OFFERED = 12


@pages.get("/ballot")
def ballot() -> Reply:
    return _ballot_page(None)


@pages.post("/ballot")
def cast() -> Reply:
    require("member")
    try:
        vote(request.form["player"], request.form["round"])
    except InputError as error:
        return _ballot_page(str(error)), 422
    except Conflict as refusal:
        return _ballot_page(f"Your vote was not counted. {refusal.description}"), 409
    return go_to("ballot")


@pages.get("/ballot/<token>")
def open_link(token: str) -> Reply:
    """The token moves to a cookie, so that a shared screenshot or address does not hold it."""
    if member_with(gateway().home.store, token) is None:
        raise _dead_link()
    remember("member", token)
    return go_to("ballot")


@pages.route("/join/<token>", methods=["GET", "POST"])
def join(token: str) -> Reply:
    if not hmac.compare_digest(hashed(token), site_value(gateway().home.store, "join-token") or ""):
        raise _dead_link()
    if caller().member:
        return go_to("ballot")
    if request.method != "POST":
        return page("join", link=None)
    if not (name := request.form["name"].strip()):
        raise InputError("Give a name, so that the host knows who you are.")
    gateway().rates.spend("enrolments", request.remote_addr)
    issued = links.issue_member_link(None, name)
    remember("member", issued.token)
    return page("join", link=issued.link)


def _ballot_page(error: str | None) -> str:
    offered, standing = choices(), caller().ballot()
    players = offered.players if offered else {}
    _, squad, _ = session.get("mine", ("", [], ""))
    likeliest = [one for one in players.values() if not squad or one.player in squad][:_OFFERED]
    chosen = players.get(standing.option) if standing else None
    # By name, since an order of merit would steer the vote.
    listed = sorted({*likeliest, *filter(None, [chosen])}, key=lambda one: (one.name, one.player))
    return page("ballot", choices=offered, listed=listed, chosen=chosen, error=error)


def _dead_link() -> NotFound:
    note_wrong_token()
    return NotFound("This link no longer works. Ask your host for a new one.")
