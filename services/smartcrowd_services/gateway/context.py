"""What a gateway process holds, and how a request reaches it."""

from dataclasses import dataclass

from flask import current_app, g

from smartcrowd_services.gateway.board import Board, Boards
from smartcrowd_services.gateway.hosting import Hosting
from smartcrowd_services.gateway.rates import Rates
from smartcrowd_services.runtime.home import Home


@dataclass(frozen=True)
class Gateway:
    home: Home
    hosting: Hosting
    boards: Boards
    rates: Rates


def gateway() -> Gateway:
    found: Gateway = current_app.extensions["smartcrowd"]
    return found


def board() -> Board:
    """The same one throughout a request."""
    if "board" not in g:
        g.board = gateway().boards.current()
    found: Board = g.board
    return found
