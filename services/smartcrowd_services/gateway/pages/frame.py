"""What all pages share: their frame, and the host's way in and out."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue as Reply
from werkzeug import Response

from smartcrowd_services.gateway.access import caller, is_host_token, note_wrong_token
from smartcrowd_services.gateway.context import board
from smartcrowd_services.runtime import clock

__all__ = ["Reply", "go_to", "host_only", "page", "paged", "pages", "remember"]


pages = Blueprint("pages", __name__)


def page(name: str, **context: object) -> str:
    return render_template(f"{name}.html", board=board(), who=caller(), now=clock.now(), **context)


def paged[T](size: int, fetch: Callable[..., list[T]]) -> tuple[list[T], int | None]:
    """The items from the address's ``offset``, and the offset of any that follow them."""
    offset = min(max(request.args.get("offset", 0, type=int), 0), 10**9)
    items = fetch(limit=size + 1, offset=offset)
    return items[:size], offset + size if len(items) > size else None


def go_to(view: str, **arguments: str) -> Response:
    return redirect(url_for(f"pages.{view}", **arguments), 303)  # type: ignore[arg-type]


def remember(name: str, value: object) -> None:
    """Keeps something in this browser from week to week."""
    if session.get(name) != value:
        session[name] = value
        session.permanent = True


def host_only(view: Callable[..., Reply]) -> Callable[..., Reply]:
    @wraps(view)
    def guarded(**arguments: str) -> Reply:
        return view(**arguments) if caller().is_host else go_to("sign_in")

    return guarded


@pages.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> Reply:
    if request.method != "POST":
        return page("sign_in", error=None)
    token = request.form["token"].strip()
    if not is_host_token(token):
        note_wrong_token()
        return page("sign_in", error="That is not the host's token."), 403
    remember("host", token)
    return go_to("runs")


@pages.post("/sign-out")
def sign_out() -> Reply:
    session.clear()
    return go_to("week")
