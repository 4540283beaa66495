"""What is checked before every request, and said with every response."""

from datetime import timedelta

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import BadRequest, SecurityError
from werkzeug.middleware.proxy_fix import ProxyFix

from smartcrowd.store.site import cookie_key
from smartcrowd_services.gateway.access import API, caller
from smartcrowd_services.gateway.context import Gateway, gateway

BODY_BYTES = 64 * 1024
MOST_FILES = 200

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # A member's link holds their token, which must not follow them to another site.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    # What is shown depends on who asks, so no shared cache may keep it.
    "Cache-Control": "private, no-cache",
}


def protect(app: Flask, held: Gateway) -> None:
    hosting = held.hosting
    app.config.update(
        SECRET_KEY=cookie_key(held.home.store),
        TRUSTED_HOSTS=list(hosting.allowed_hosts),
        MAX_CONTENT_LENGTH=BODY_BYTES,
        MAX_FORM_PARTS=MOST_FILES,
        SESSION_COOKIE_NAME="smartcrowd",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=hosting.https,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        # A ballot page may be left open from Monday to Friday.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_CHECK_DEFAULT=False,
    )
    if hops := hosting.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops)  # type: ignore[method-assign]
    csrf = CSRFProtect(app)

    @app.before_request
    def admit() -> None:
        if isinstance(request.routing_exception, SecurityError):
            raise request.routing_exception
        held.rates.spend("requests", request.remote_addr)
        if "\0" in request.path:
            raise BadRequest("A path cannot hold a NUL character.")
        if request.method in ("GET", "HEAD") or request.routing_exception:
            return
        if request.mimetype == "multipart/form-data" and caller().is_host:
            request.max_content_length = hosting.upload_bytes
        if not request.path.startswith(API):
            csrf.protect()

    app.after_request(_finish)


def _finish(response: Response) -> Response:
    if request.method not in ("GET", "HEAD"):
        response.cache_control.no_store = True
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if gateway().hosting.https:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.method in ("GET", "HEAD") and response.status_code == 200 and response.is_sequence:
        response.add_etag()
        # A date cannot tell apart what two callers are shown, so only the tag is compared.
        if "If-None-Match" in request.headers:
            response.make_conditional(request)
    return response
