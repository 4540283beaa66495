"""Operations that read what runs have found."""

from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Response, jsonify
from pydantic import BaseModel, Field
from werkzeug.exceptions import NotFound

from smartcrowd.backtest.results import Backtest
from smartcrowd_services.gateway.access import caller, require
from smartcrowd_services.gateway.api.shapes import About
from smartcrowd_services.gateway.api.spec import operation
from smartcrowd_services.gateway.context import board
from smartcrowd_services.gateway.results import BACKTEST, Goal, Result
from smartcrowd_services.runtime.plain import plain
from smartcrowd_services.runtime.questions import SIMULATED

T = TypeVar("T")


class Source(BaseModel):
    run: str | None = Field(None, description="For the host: this run's result, not the latest.")


@dataclass(frozen=True)
class BacktestAnswer(About, Backtest):
    """What `smartcrowd backtest --json` prints."""


@operation("GET /backtest", "anyone", BacktestAnswer)
def show_backtest(query: Source) -> Response:
    """Compare the ways of choosing a crowd."""
    result = find(BACKTEST, query)
    return answer(result, plain(result.value))


def find(goal: Goal[T], source: Source) -> Result[T]:
    if source.run is not None:
        require("host")
        if result := board().of_run(goal, source.run):
            return result
        raise NotFound(f"That run has produced no {goal.name}.")
    if result := board().latest(goal, blind=caller().is_blind):
        return result
    raise NotFound(f"There is no {goal.name} yet. {board().why_not(goal)}")


def answer(result: Result[T], body: dict[str, Any]) -> Response:
    season = result.survey.season
    response = jsonify(body | {"season": season, "simulated": season == SIMULATED})
    response.last_modified = result.finished
    return response
