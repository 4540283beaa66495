"""Who is asking, and what they may see."""

import hmac
from dataclasses import dataclass
from typing import Literal

from flask import g, request, session
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from smartcrowd.store.cast_ballots import Ballot, latest_ballots
from smartcrowd.store.members import Member, member_with
from smartcrowd.store.site import site_value
from smartcrowd.store.tokens import hashed
from smartcrowd_services.gateway.context import board, gateway
from smartcrowd_services.runtime import clock

API = "/api/"
Role = Literal["anyone", "member", "host", "member or host"]


@dataclass(frozen=True)
class Caller:
    is_host: bool = False
    member: Member | None = None

    @property
    def sees_people(self) -> bool:
        return self.is_host or board().options.show_people

    @property
    def is_blind(self) -> bool:
        """Whether this week's ballots must be kept from them, so that their own is independent."""
        publishing = board().publishing
        if self.is_host or publishing is None or publishing <= clock.now():
            return False
        return self.ballot() is None

    def ballot(self) -> Ballot | None:
        """The one that stands for the open round."""
        round_id = board().round
        if self.member is None or round_id is None:
            return None
        theirs = {"participant": self.member.participant, "round": round_id}
        store, season = gateway().home.store, board().questions.season
        return next(iter(latest_ballots(store, limit=1, offset=0, season=season, **theirs)), None)


def caller() -> Caller:
    """The API knows people by a header alone, so another site cannot call it with their cookie."""
    if "caller" not in g:
        g.caller = _by_header() if request.path.startswith(API) else _by_cookie()
    found: Caller = g.caller
    return found


def require(role: Role) -> None:
    who = caller()
    if role == "anyone" or ("host" in role and who.is_host) or ("member" in role and who.member):
        return
    needs = f"This needs the token of {'the' if role == 'host' else 'a'} {role}"
    if not request.path.startswith(API):
        raise Forbidden(f"Only {'the' if role == 'host' else 'a'} {role} can do this.")
    if who == Caller():
        raise _unauthorized(f"{needs}, sent as `Authorization: Bearer TOKEN`.")
    raise Forbidden(f"{needs}.")


def is_host_token(token: str) -> bool:
    given = gateway().hosting.host_token
    expected = hashed(given) if given else site_value(gateway().home.store, "host-token")
    return hmac.compare_digest(hashed(token), expected or "")


def note_wrong_token() -> None:
    gateway().rates.spend("wrong tokens", request.remote_addr)


def _by_header() -> Caller:
    if "Authorization" not in request.headers:
        return Caller()
    given = request.authorization
    token = (given.token if given and given.type == "bearer" else None) or ""
    if is_host_token(token):
        return Caller(is_host=True)
    if member := member_with(gateway().home.store, token):
        return Caller(member=member)
    note_wrong_token()
    raise _unauthorized("This token is not known here. It may have been revoked or reissued.")


def _by_cookie() -> Caller:
    # The cookie holds the tokens themselves, so revoking one also ends its sessions.
    host, member = session.get("host"), session.get("member")
    return Caller(
        bool(host) and is_host_token(str(host)),
        member_with(gateway().home.store, member) if member else None,
    )


def _unauthorized(detail: str) -> Unauthorized:
    return Unauthorized(detail, www_authenticate=WWWAuthenticate("bearer"))
