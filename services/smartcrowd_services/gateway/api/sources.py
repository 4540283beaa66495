"""Which result an operation answers from, and what it says about it."""

from typing import Any

from flask import Response, jsonify
from pydantic import BaseModel, Field
from werkzeug.exceptions import NotFound

from smartcrowd_services.gateway.access import require
from smartcrowd_services.gateway.api.shapes import Paging
from smartcrowd_services.gateway.context import board
from smartcrowd_services.gateway.results import Goal, Result
from smartcrowd_services.gateway.shown import required
from smartcrowd_services.runtime.questions import SIMULATED


class Source(BaseModel):
    run: str | None = Field(None, description="For the host: this run's result, not the latest.")


class PagedSource(Source, Paging):
    pass


def find[T](goal: Goal[T], source: Source) -> Result[T]:
    if source.run is None:
        return required(goal)
    require("host")
    if result := board().of_run(goal, source.run):
        return result
    raise NotFound(f"That run has produced no {goal.name}.")


def about(season: str) -> dict[str, Any]:
    return {"season": season, "simulated": season == SIMULATED}


def answer(result: Result[Any], body: dict[str, Any]) -> Response:
    response = jsonify(body | about(result.survey.season))
    response.last_modified = result.finished
    return response
