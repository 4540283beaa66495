"""Transfers that a manager names, since FPL hides them until the deadline."""

from collections.abc import Sequence

from smartcrowd.errors import InputError
from smartcrowd.fpl.advice.answer import in_order
from smartcrowd.fpl.advice.lookup import NameIndex
from smartcrowd.fpl.advice.stored import Ranking


def after_transfers(
    ranking: Ranking, squad: Sequence[str], sold: Sequence[str], bought: Sequence[str]
) -> list[str]:
    """``squad`` is of ids. A sold player is looked for within it, so a shared name will do."""
    owned = in_order(ranking, squad)
    ids = [one.player for one in owned]
    for typed in sold:
        try:
            player = typed if typed in ids else NameIndex(owned).find(typed).player
        except InputError as error:
            raise InputError(f"Among the players in the squad: {error}") from None
        ids = [one for one in ids if one != player]
    return [*ids, *bought]
