"""The sentences that explain an answer."""

from collections.abc import Iterator, Sequence

from smartcrowd.fpl.advice.stored import Candidate, Ranking


def read_as(typed: str, one: Candidate) -> str:
    return f"{typed!r} was read as {one.name}{f' ({one.club})' if one.club else ''}."


def for_captain(captain: Candidate, ranking: Ranking) -> Iterator[str]:
    if not captain.can_play:
        yield f"None of these players is expected to play: {captain.name} {_trouble(captain)}."
        return
    if captain.expected_points is not None:
        against = f" against {captain.opponents}" if captain.opponents else ""
        yield f"{captain.name} is expected to score {captain.expected_points:.1f} points{against}."
    if ranking.crowd_size:
        stated = f", with {captain.stated_votes} stated so far" if captain.stated_votes else ""
        yield f"{captain.name} should get {captain.share:.0%} of the crowd's vote{stated}."
    elif ranking.market_time:
        yield f"About {captain.share:.0%} of the whole game is likely to captain {captain.name}."
    if captain.fixtures > 1:
        yield f"{captain.name} has {captain.fixtures} matches this week."
    if captain.chance < 1:
        yield f"{captain.name} {_trouble(captain)}, so check the news before the deadline."


def for_stance(stance: str, captain: Candidate, by_points: Candidate) -> Iterator[str]:
    if stance == "points":
        return
    aim = "protect your rank" if stance == "protect" else "chase"
    owned = f"{captain.effective_ownership or 0:.0%} effective ownership"
    if captain is by_points:
        yield f"{captain.name} is still the pick if you want to {aim}, at {owned}."
    else:
        yield f"To {aim}, {captain.name}, at {owned}, is preferred to {by_points.name}."


def against_favourite(favourite: Candidate, captain: Candidate) -> Iterator[str]:
    """Why the player with the most votes is not the captain."""
    if favourite.share <= captain.share:
        return
    leads = f"{favourite.name} leads the vote with {favourite.share:.0%}"
    if not favourite.can_play or favourite.chance < 1:
        yield f"{leads}, but {_trouble(favourite)}."
    elif favourite.expected_points is not None:
        yield f"{leads}, and is expected to score {favourite.expected_points:.1f} points."


def for_runners_up(call: str, pool: Sequence[Candidate], vice: Candidate | None) -> Iterator[str]:
    if vice is None or not pool[1].can_play:
        return
    captain, runner_up = pool[:2]
    yield {
        "clear": f"It is a clear call, ahead of {runner_up.name}.",
        "close": f"It is a close call with {runner_up.name}.",
        "toss-up": f"It is a toss-up with {runner_up.name}.",
    }[call]
    if vice is not runner_up:
        shared = f"is in the same match as {captain.name}"
        risk = _trouble(runner_up) if runner_up.chance < 1 else shared
        yield f"{vice.name} is the vice, because {runner_up.name} {risk}."


def for_extras(captain: Candidate, differential: Candidate | None, triple: bool) -> Iterator[str]:
    if differential:
        owned = f"{differential.effective_ownership:.0%} effective ownership"
        yield f"The best differential is {differential.name}, at {owned}."
    if triple:
        yield f"This is an unusually good week to play Triple Captain on {captain.name}."


def for_evidence(ranking: Ranking) -> Iterator[str]:
    if ranking.crowd_size:
        yield f"Votes stated so far: {ranking.turnout} of {ranking.crowd_size}."
    if ranking.market_round not in (None, ranking.round):
        yield (
            f"Prices and injury news are from gameweek {ranking.market_round} "
            f"({ranking.market_time:%Y-%m-%d}), so they may be out of date."
        )


def _trouble(one: Candidate) -> str:
    if one.fixtures == 0:
        return "has no match this week"
    return f"has a {one.chance:.0%} chance of playing" if one.chance else f"is {one.flags[-1]}"
