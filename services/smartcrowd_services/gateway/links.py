"""The links that let people join and vote. Each can be shown only when it is issued."""

from dataclasses import dataclass

from flask import request, url_for
from werkzeug.exceptions import NotFound

from smartcrowd.store import members
from smartcrowd.store.site import issue_token, set_site_value
from smartcrowd_services.gateway.context import gateway


@dataclass(frozen=True)
class JoinLink:
    link: str


@dataclass(frozen=True)
class MemberLink:
    participant: str
    link: str
    token: str


def issue_join_link() -> JoinLink:
    return JoinLink(_address("pages.join", issue_token(gateway().home.store, "join-token")))


def revoke_join_link() -> None:
    set_site_value(gateway().home.store, "join-token", None)


def issue_member_link(participant: str | None, name: str | None) -> MemberLink:
    participant, token = members.issue_link(gateway().home.store, participant, name)
    return MemberLink(participant, _address("pages.open_link", token), token)


def revoke_member_link(participant: str) -> None:
    if "\0" in participant or not members.revoke_link(gateway().home.store, participant):
        raise NotFound("There is no such member.")


def _address(endpoint: str, token: str) -> str:
    site = gateway().hosting.public_url or request.host_url.rstrip("/")
    return site + url_for(endpoint, token=token)
