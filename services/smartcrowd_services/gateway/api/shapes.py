"""Shapes that several operations share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from flask import Response, jsonify, request, url_for
from pydantic import BaseModel, ConfigDict, Field

from smartcrowd_services.runtime.plain import plain

#: One line of text. PostgreSQL cannot hold a NUL, and no id or name needs a control character.
Label = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f\x7f]+$")]


class Body(BaseModel):
    """A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=500)
    offset: int = Field(0, ge=0, le=10**9)


class Page[T](BaseModel):
    items: list[T]
    next: str | None = Field(description="The address of the next page, if there is one.")


@dataclass(frozen=True)
class About:
    season: str
    simulated: bool


def paged_list(paging: Paging, items: Sequence[object]) -> Response:
    return paged(paging, lambda limit, offset: items[offset : offset + limit])


def paged(paging: Paging, fetch: Callable[..., Sequence[object]]) -> Response:
    """``fetch`` takes ``limit`` and ``offset``."""
    items = fetch(limit=paging.limit + 1, offset=paging.offset)
    onward = paging.model_dump(exclude_none=True)
    onward["offset"] += paging.limit
    more = url_for(str(request.endpoint), **onward) if len(items) > paging.limit else None
    return jsonify(items=plain(list(items[: paging.limit])), next=more)
