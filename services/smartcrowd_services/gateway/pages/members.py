"""Members, for the host: their links, and what is published."""

from functools import partial

from flask import flash, request
from pydantic import ValidationError

from smartcrowd.errors import InputError
from smartcrowd.store.members import list_members
from smartcrowd.store.site import site_value
from smartcrowd_services.gateway import links, work
from smartcrowd_services.gateway.context import gateway
from smartcrowd_services.gateway.options import SiteOptions
from smartcrowd_services.gateway.pages.frame import Reply, go_to, host_only, page, paged, pages
from smartcrowd_services.gateway.problems import describe

_MEMBERS_A_PAGE = 100


@pages.get("/members")
@host_only
def members() -> Reply:
    return _members_page()


@pages.post("/members")
@host_only
def issue_link() -> Reply:
    participant, name = (request.form.get(key, "").strip() for key in ("participant", "name"))
    issued = links.issue_member_link(participant or None, name or None)
    return _members_page(f"The link for {name or issued.participant}", issued.link)


@pages.post("/members/revoke")
@host_only
def revoke_link() -> Reply:
    links.revoke_member_link(request.form["participant"])
    return _done("That link no longer works.")


@pages.post("/members/erase")
@host_only
def erase() -> Reply:
    return go_to("run", id=work.start_erasure(request.form["participant"].strip()))


@pages.post("/join-link")
@host_only
def issue_join_link() -> Reply:
    return _members_page("The join link", links.issue_join_link().link)


@pages.post("/join-link/revoke")
@host_only
def revoke_join_link() -> Reply:
    links.revoke_join_link()
    return _done("The join link no longer works. Members keep their own links.")


@pages.post("/options")
@host_only
def set_options() -> Reply:
    given = {name: request.form[name] for name in SiteOptions.model_fields if name in request.form}
    try:
        SiteOptions.model_validate(given, strict=False).save(gateway().home.store)
    except ValidationError as error:
        raise InputError(describe(error)) from None
    return _done("Saved.")


def _done(message: str) -> Reply:
    flash(message)
    return go_to("members")


def _members_page(title: str | None = None, link: str | None = None) -> str:
    store = gateway().home.store
    found, later = paged(_MEMBERS_A_PAGE, partial(list_members, store))
    joinable = site_value(store, "join-token") is not None
    return page("members", members=found, later=later, joinable=joinable, title=title, link=link)
