"""One manager's answer, drawn from a stored ranking. Nothing here fits or forecasts anything."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, get_args

import polars as pl

from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.fpl.advice import reasons
from smartcrowd.fpl.advice.stored import Candidate, Ranking
from smartcrowd.fpl.names import fold

Stance = Literal["points", "protect", "chase"]
Call = Literal["clear", "close", "toss-up"]

LARGEST_SQUAD = 30
#: How many players are listed when no squad is given.
LISTED = 15
#: Protecting a rank gives up this part of a captain's points for each 100% of effective ownership.
_RISK_PRICE = 0.2
#: A safer vice is preferred to the runner-up if he keeps this part of his expected points.
_VICE_TOLERANCE = 0.8
_DIFFERENTIAL_BELOW = 0.2
#: The best captain of a week is expected to reach this in about one week of six.
_TRIPLE_CAPTAIN_POINTS = 9.5


@dataclass(frozen=True)
class Advice:
    """``captain``, ``vice`` and ``differential`` are ids, and each is in ``ranking``."""

    season: str
    round: str
    deadline: datetime | None
    captain: str
    vice: str | None
    #: The best other pick that few managers hold.
    differential: str | None
    #: Whether the week is unusually good for the Triple Captain chip.
    triple_captain: bool
    call: Call
    reasons: tuple[str, ...]
    stance: Stance
    method: str
    turnout: int
    crowd_size: int
    market_time: datetime | None
    ranking: tuple[Candidate, ...]


def advise(
    ranking: Ranking,
    *,
    squad: Sequence[str] | None = None,
    stance: Stance = "points",
    rivals: pl.DataFrame | None = None,
) -> Advice:
    """A captain and a vice from ``squad`` (ids or names), or from all players.

    ``rivals`` (see `rival_ownership`) replaces the whole game's effective ownership.
    """
    if stance not in get_args(Stance):
        raise InputError(f"There is no stance {stance!r}: choose points, protect or chase.")
    found = {} if squad is None else _find(ranking, squad)
    pool = in_order(ranking, [one.player for one in found.values()]) or ranking.players
    if rivals is not None:
        held = dict(rivals.select("player", "effective_ownership").iter_rows())
        pool = [replace(one, effective_ownership=held.get(one.player, 0.0)) for one in pool]
    favourite = max(pool, key=lambda one: one.share)
    by_points = pool[0]
    if stance != "points":
        pool = _by_stance(pool, stance)

    captain, vice = armbands(pool)
    differential = next(filter(_is_differential, pool[1:]), None)
    triple = captain.chance == 1 and (captain.expected_points or 0) >= _TRIPLE_CAPTAIN_POINTS
    triple &= ranking.market_time is not None
    call = _call(pool, stance)
    sentences = [
        *(reasons.read_as(typed, one) for typed, one in found.items() if _is_guess(typed, one)),
        *reasons.for_captain(captain, ranking),
        *reasons.for_stance(stance, captain, by_points),
        *reasons.against_favourite(favourite, captain),
        *reasons.for_runners_up(call, pool, vice),
        *reasons.for_extras(captain, differential, triple),
        *reasons.for_evidence(ranking),
    ]
    named = (vice, differential, favourite)
    return Advice(
        ranking.season,
        ranking.round,
        ranking.deadline,
        captain.player,
        vice.player if vice else None,
        differential.player if differential else None,
        triple,
        call,
        tuple(sentences),
        stance,
        ranking.method,
        ranking.turnout,
        ranking.crowd_size,
        ranking.market_time,
        tuple(
            one
            for place, one in enumerate(pool)
            if found or place < LISTED or any(one is other for other in named)
        ),
    )


def in_order(ranking: Ranking, players: Sequence[str]) -> Sequence[Candidate]:
    """Those of the ids that the ranking lists, best first."""
    places = ranking.places
    listed = {places[player] for player in players if player in places}
    return [ranking.players[place] for place in sorted(listed)]


def armbands(pool: Sequence[Candidate]) -> tuple[Candidate, Candidate | None]:
    """The captain and the vice, from candidates in order.

    The vice counts only if the captain does not play, so he should be fit, and in a match that
    would not be called off with the captain's.
    """
    if len(pool) == 1:
        return pool[0], None
    captain, runner_up = pool[:2]
    enough = _VICE_TOLERANCE * (runner_up.expected_points or 0)
    safe = (
        one
        for one in pool[1:LISTED]
        if one.fixtures > 0
        and one.chance == 1
        and not one.shares_a_match_with(captain)
        and (one is runner_up or (one.expected_points or 0) >= enough)
    )
    return captain, next(safe, runner_up)


def _find(ranking: Ranking, squad: Sequence[str]) -> dict[str, Candidate]:
    """The player that each entry means. One error lists every entry that needs correcting."""
    if isinstance(squad, str):
        raise InputError(f"The squad {squad[:50]!r} is one text: give a list of names or ids.")
    if not 0 < len(squad) <= LARGEST_SQUAD:
        raise InputError(f"A squad has 1 to {LARGEST_SQUAD} players, not {len(squad)}.")
    found, problems = {}, []
    for typed in map(str.strip, squad):
        place = ranking.places.get(typed)
        try:
            found[typed] = ranking.names.find(typed) if place is None else ranking.players[place]
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n".join(problems))
    return found


def _is_guess(typed: str, one: Candidate) -> bool:
    return typed != one.player and not one.name_words() >= set(fold(typed).split())


def _merit(one: Candidate, stance: Stance) -> float:
    """The score or, for a stance, expected points priced for the risk against other managers.

    A captain whom the others also hold moves a rank less, whatever he scores.
    """
    if stance == "points":
        return one.score
    price = _RISK_PRICE if stance == "protect" else -_RISK_PRICE
    worth = one.score if one.expected_points is None else one.expected_points
    return worth * (1 + price * (one.effective_ownership or 0))


def _by_stance(pool: Sequence[Candidate], stance: Stance) -> list[Candidate]:
    if all(one.effective_ownership is None for one in pool):
        raise MissingInputError(
            f"To {stance} a rank, ownership must be known: import a market snapshot, or picks with "
            "squads."
        )
    return sorted(pool, key=lambda one: (not one.can_play, -_merit(one, stance)))


def _is_differential(one: Candidate) -> bool:
    owned = one.effective_ownership
    return one.can_play and owned is not None and owned < _DIFFERENTIAL_BELOW


def _call(pool: Sequence[Candidate], stance: Stance) -> Call:
    if len(pool) == 1:
        return "clear"
    first, second = (_merit(one, stance) for one in pool[:2])
    # Scores are like shares of a vote, while a stance's merits are like points.
    toss_up, close = (0.75, 0.3) if stance == "points" else (0.97, 0.87)
    if second >= toss_up * first:
        return "toss-up"
    return "close" if second >= close * first else "clear"
