"""Declares an operation once, for routing, access, validation and the OpenAPI document."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache, wraps
from importlib.metadata import version
from typing import Any

import spectree
from flask import Blueprint, Request, Response, jsonify, make_response
from pydantic import ValidationError
from spectree.plugins.flask_plugin import FlaskPlugin
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

from smartcrowd.errors import InputError
from smartcrowd_services.gateway.access import Role, require
from smartcrowd_services.gateway.problems import MEDIA_TYPE, Problem, describe

api = Blueprint("api", __name__, url_prefix="/api/v1")


class _Strict(FlaskPlugin):
    """Spectree would take a body that it cannot read for an empty one."""

    def request_validation(
        self, request: Request, query: Any, json: Any, form: Any, *others: Any
    ) -> None:
        if form and request.mimetype != "multipart/form-data":
            raise UnsupportedMediaType("Send the body as multipart/form-data.")
        if json and (request.get_data() or request.mimetype in self.FORM_MIMETYPE):
            if not request.is_json:
                raise UnsupportedMediaType("Send the body as application/json.")
            if not _is_object(request):
                raise BadRequest("The body must be a JSON object.")
        try:
            super().request_validation(request, query, json, form, *others)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            raise InputError(describe(error)) from None

    def validate_response(self, resp: Any, *_: Any) -> tuple[Response, None]:
        """The tests hold responses to the document, so that each request need not."""
        return make_response(resp), None


def _is_object(request: Request) -> bool:
    try:
        return isinstance(request.get_json(silent=True), dict)
    except RecursionError:
        return False


def _name(model: type) -> str:
    return model.__name__.replace("]", "").replace("[", "Of")


_spec = spectree.SpecTree(
    backend=_Strict,
    mode="strict",
    title="SmartCrowd",
    version=version("smartcrowd"),
    description="Whom to captain in Fantasy Premier League, from a small, well-chosen crowd.",
    validation_error_model=Problem,
    naming_strategy=_name,
    nested_naming_strategy=lambda _parent, child: child,
)


def operation[View: Callable[..., Any]](
    route: str, role: Role, answer: type | None, status: int = 200, **others: type
) -> Callable[[View], View]:
    """``route`` is like "GET /runs". The view's ``query``, ``json``, ``form`` and ``headers``
    arguments are validated by their annotations, once the caller is known to hold the ``role``.
    ``others`` are further answers, such as ``HTTP_202``.
    """
    method, path = route.split()
    security: list[dict[str, list[str]]] = [{"token": []}, *([{}] if role == "anyone" else [])]

    def declare(view: View) -> View:
        view.__doc__ = f"{view.__doc__}\n\nWho may call it: {role}."
        validated = _spec.validate(
            resp=spectree.Response(**{f"HTTP_{status}": answer}, **others),
            tags=[view.__module__.rpartition(".")[2]],
            security=security,
            operation_id=view.__name__,
        )(view)

        @api.route(path, methods=[method])
        @wraps(validated)
        def guarded(**arguments: str) -> Any:
            require(role)
            return validated(**arguments)

        return view

    return declare


@api.get("/openapi.json")
def openapi() -> Response:
    return jsonify(_document())


@cache
def _document() -> dict[str, Any]:
    """Spectree's, with what it cannot express: problem+json, and the 304 of a matching ETag."""
    document: dict[str, Any] = deepcopy(_spec.spec)
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    problem = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for methods in document["paths"].values():
        for method, described in methods.items():
            responses = described["responses"]
            del responses["422"]
            responses["4XX"] = {"description": "The request was refused.", "content": problem}
            responses["503"] = {"description": "Try again later.", "content": problem}
            if method == "get":
                responses["304"] = {"description": "The ETag in If-None-Match still holds."}
    return document
