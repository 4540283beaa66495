"""Turns every error into problem+json (RFC 9457) for programs, or a page for people."""

import logging

import sqlalchemy as sa
from flask import Response, json, render_template, request
from flask_wtf.csrf import CSRFError
from pydantic import BaseModel, ValidationError
from werkzeug import exceptions as http

from smartcrowd.errors import InputError
from smartcrowd_services.gateway.access import API

MEDIA_TYPE = "application/problem+json"

log = logging.getLogger(__name__)


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def respond_to(error: Exception) -> Response:
    failure = _as_http(error)
    problem = Problem(title=failure.name, status=failure.code or 500, detail=_detail(failure))
    response = Response(status=problem.status, headers=failure.get_headers())
    # With an untrusted host there is no address to make a page's links from.
    if request.path.startswith(API) or isinstance(error, http.SecurityError):
        response.set_data(json.dumps(problem.model_dump()))
        response.content_type = MEDIA_TYPE
    else:
        response.set_data(render_template("problem.html", problem=problem))
    return response


def describe(error: ValidationError) -> str:
    faults = error.errors()[:5]
    return " ".join(f"{'.'.join(map(str, f['loc'])) or 'The body'}: {f['msg']}." for f in faults)


def _as_http(error: Exception) -> http.HTTPException:
    if isinstance(error, http.HTTPException):
        return error
    if isinstance(error, InputError):
        return http.UnprocessableEntity(str(error))
    # A path may hold a member's token, so the log names the route.
    log.error("request failed", exc_info=error, extra={"route": str(request.url_rule)})
    if isinstance(error, sa.exc.OperationalError | sa.exc.TimeoutError):
        return http.ServiceUnavailable("The database is out of reach. Try again.", retry_after=5)
    return http.InternalServerError("Something went wrong here. The gateway's log has the cause.")


def _detail(failure: http.HTTPException) -> str:
    if isinstance(failure, http.SecurityError):
        return "This host name is not served. The host can add it to SMARTCROWD_ALLOWED_HOSTS."
    if isinstance(failure, CSRFError):
        return "This form is out of date, or cookies are off. Go back, reload it and try again."
    if isinstance(failure, http.RequestEntityTooLarge):
        return f"This request may hold {request.max_content_length:,} bytes at most."
    return failure.description or failure.name
