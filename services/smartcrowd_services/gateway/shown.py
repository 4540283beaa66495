"""The results that this caller may see."""

from typing import Any

from werkzeug.exceptions import NotFound

from smartcrowd_services.gateway.access import caller
from smartcrowd_services.gateway.context import board
from smartcrowd_services.gateway.results import Goal, Result


def shown[T](goal: Goal[T]) -> Result[T] | None:
    return board().latest(goal, blind=caller().is_blind)


def required[T](goal: Goal[T]) -> Result[T]:
    if result := shown(goal):
        return result
    raise NotFound(f"There is no {goal.name} yet. {why_not(goal)}")


def why_not(goal: Goal[Any]) -> str:
    if board().latest(goal) and not board().busy:
        return "So far it rests on this week's ballots, which you will see once you have voted."
    return board().why_not(goal)
