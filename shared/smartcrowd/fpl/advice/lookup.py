"""Finding the players that a user means by the names they typed."""

from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import TYPE_CHECKING

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.fpl.names import fold, players_by_name

if TYPE_CHECKING:
    from smartcrowd.fpl.advice.stored import Candidate

LONGEST_NAME = 100
# Likeness is difflib's ratio. A near miss is taken only if nobody else comes close.
_NEAR_MISS = 0.8
_CLEAR_LEAD = 0.05
_WORTH_SUGGESTING = 0.6
_SUGGESTIONS = 5


class NameIndex:
    """Matches a whole name, else words of a name and club ("Palmer Chelsea"), else a near miss."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._candidates = {one.player: one for one in candidates}
        names = pl.DataFrame(
            [(one.player, one.name, one.first_name, one.last_name) for one in candidates],
            schema=dict.fromkeys(("player", "name", "first_name", "last_name"), pl.String),
            orient="row",
        )
        self._by_name = players_by_name(names)
        self._words = {one.player: one.name_words() for one in candidates}

    def find(self, typed: str) -> Candidate:
        """The one player whom ``typed`` fits. The error names the likeliest, best first."""
        if len(typed) > LONGEST_NAME:
            raise InputError(
                f"{typed[:30]!r}... is over {LONGEST_NAME} characters: give one player at a time."
            )
        name = fold(typed)
        fits = self._by_name.get(name) or self._with_words(name) or self._near(name, _NEAR_MISS)
        if len(fits) == 1:
            return self._candidates[fits[0]]
        if fits:
            raise InputError(
                f"{typed!r} fits more than one player: {self._describe(fits)}. "
                "Add the first name or the club, or give the id."
            )
        near = self._near(name, _WORTH_SUGGESTING, lead=1)
        hint = f"Did you mean {self._describe(near)}?" if near else "Give a name or an id."
        raise InputError(f"No player is called {typed!r}. {hint}")

    def _with_words(self, name: str) -> list[str]:
        typed = set(name.split())
        return [
            player
            for player, words in self._words.items()
            if typed & words
            and typed - words <= set(fold(self._candidates[player].club or "").split())
        ]

    def _near(self, name: str, cutoff: float, lead: float = _CLEAR_LEAD) -> list[str]:
        """The players whose names are likest, down to ``lead`` short of the best."""
        forms = get_close_matches(name, self._by_name, _SUGGESTIONS, cutoff - _CLEAR_LEAD)
        likeness = {form: SequenceMatcher(None, form, name).ratio() for form in forms}
        best = max(likeness.values(), default=0)
        if best < cutoff:
            return []
        close = (form for form in forms if likeness[form] >= best - lead)
        return list(dict.fromkeys(player for form in close for player in self._by_name[form]))

    def _describe(self, players: list[str]) -> str:
        likeliest = sorted(players, key=list(self._candidates).index)[:_SUGGESTIONS]
        return " or ".join(
            f"{one.name} ({one.club + ', ' if one.club else ''}id {one.player})"
            for one in map(self._candidates.__getitem__, likeliest)
        )
