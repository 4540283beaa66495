"""Scoring the advice that would have been given at each past deadline."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, get_args

import numpy as np
import polars as pl

from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.fpl.advice.answer import armbands, in_order
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd.fpl.market.evidence import latest_snapshot
from smartcrowd.scoring.intervals import Interval, paired_interval
from smartcrowd.season import Season

#: `plain` is the captain's own points, as in the papers. `official` is what the armband adds in the
#: game: the vice's points if the captain does not play, and twice as many with Triple Captain.
Scoring = Literal["plain", "official"]

_SMALLEST_SHARE = 1e-4


@dataclass(frozen=True)
class Week:
    gameweek: str
    captain: str
    name: str
    vice: str | None
    points: float
    #: The forecast of the whole panel's vote.
    shares: dict[str, float]
    #: The points of each baseline that had a pick.
    baselines: dict[str, float]


@dataclass(frozen=True)
class Baseline:
    """Another way to pick. Every figure is a mean over the weeks in which it had a pick."""

    name: str
    weeks: int
    score: float
    advice_score: float
    #: The advice's points less this baseline's.
    advice_lead: Interval


@dataclass(frozen=True)
class Replay:
    season: str
    scoring: Scoring
    #: The advised captain's mean points a week.
    score: float
    baselines: tuple[Baseline, ...]
    #: The panel's own picks, against the advice for each member's squad.
    own_picks: Baseline | None
    weeks: tuple[Week, ...]


@dataclass(frozen=True)
class _Outcome:
    """One round's points, and who played."""

    points: dict[str, float]
    played: set[str]
    scoring: Scoring

    @classmethod
    def of(cls, rows: pl.DataFrame, scoring: Scoring) -> _Outcome:
        # Without minutes, a score of nought is the best sign of an absence.
        played = rows.filter(pl.coalesce("minutes", "points") != 0)["option"]
        return cls(dict(rows.select("option", "points").iter_rows()), set(played), scoring)

    def score(self, captain: str, vice: str | None, chip: str | None = None) -> float:
        if self.scoring == "plain":
            return self.points.get(captain, 0.0)
        wearer = vice if vice and captain not in self.played else captain
        return self.points.get(wearer, 0.0) * (2 if chip == "3xc" else 1)


def score_replay(
    season: Season,
    rankings: Sequence[Ranking],
    *,
    scoring: Scoring = "plain",
    rng: np.random.Generator,
) -> Replay:
    """Scores one ranking a round against ``season``'s outcomes. Rounds with no points are skipped.

    A baseline's vice is its second choice. Members keep their own chips under the advice.
    """
    if scoring not in get_args(Scoring):
        raise InputError(f"There is no scoring {scoring!r}: choose plain or official.")
    by_round = {ranking.round: ranking for ranking in rankings}
    scored = set(season.points["round"].unique()) & set(by_round)
    if not scored:
        raise MissingInputError("No round has both advice and points: import points.")
    weeks, members = [], []
    for round_id in (name for name in season.rounds["round"] if name in scored):
        ranking, picks = by_round[round_id], season.picks.filter(round=round_id)
        outcome = _Outcome.of(season.points.filter(round=round_id), scoring)
        weeks.append(_week(ranking, outcome, _baselines(season, round_id, picks, outcome)))
        if pairs := _members(ranking, picks, outcome):
            advised, own = zip(*pairs, strict=True)
            members.append((fmean(advised), fmean(own)))
    return Replay(
        season.name,
        scoring,
        fmean(week.points for week in weeks),
        against_baselines(weeks, rng),
        _compare("own-picks", members, rng) if members else None,
        tuple(weeks),
    )


def against_baselines(weeks: Sequence[Week], rng: np.random.Generator) -> tuple[Baseline, ...]:
    rivals: dict[str, list[tuple[float, float]]] = {}
    for week in weeks:
        for name, points in week.baselines.items():
            rivals.setdefault(name, []).append((week.points, points))
    return tuple(_compare(name, rivals[name], rng) for name in sorted(rivals))


def _week(ranking: Ranking, outcome: _Outcome, baselines: dict[str, float]) -> Week:
    captain, vice = _advised(ranking, None)
    shares = {c.player: c.panel_share for c in ranking.players if c.panel_share >= _SMALLEST_SHARE}
    total = sum(shares.values())
    return Week(
        ranking.round,
        captain,
        ranking.players[0].name,
        vice,
        outcome.score(captain, vice),
        {player: shares[player] / total for player in sorted(shares, key=lambda p: -shares[p])},
        baselines,
    )


def _advised(ranking: Ranking, squad: list[str] | None) -> tuple[str, str | None]:
    """The captain and the vice that `advise` gives, without the cost of its sentences."""
    captain, vice = armbands(ranking.players if squad is None else in_order(ranking, squad))
    return captain.player, vice.player if vice else None


def _members(ranking: Ranking, picks: pl.DataFrame, outcome: _Outcome) -> list[tuple[float, float]]:
    """For each member with a squad, the points of the advice for it and of their own pick."""
    rows = picks.drop_nulls("squad").select("squad", "option", "vice", "chip").iter_rows()
    return [
        (outcome.score(*_advised(ranking, squad), chip), outcome.score(captain, vice, chip))
        for squad, captain, vice, chip in rows
        if any(player in ranking.places for player in squad)
    ]


def _baselines(
    season: Season, round_id: str, picks: pl.DataFrame, outcome: _Outcome
) -> dict[str, float]:
    """The points of each baseline's favourite. A tie scores the mean of those tied."""
    snapshot = latest_snapshot(season.before(round_id).market)
    most_captained = season.rounds.filter(round=round_id).select(player="most_captained")
    preferences = {
        "most-captained": most_captained.with_columns(liking=1),
        "most-owned": snapshot.select("player", liking="selected_percent"),
        "ep-next": snapshot.filter(round=round_id).select("player", liking="ep_next"),
        "panel-vote": picks.group_by(player="option").len("liking"),
    }
    points = {}
    for name, liked in preferences.items():
        order = liked.drop_nulls().sort("liking", "player", descending=[True, False])
        if order.is_empty():
            continue
        # The game publishes no second choice, so its captain's vice is the next most owned.
        seconds = order if name != "most-captained" else preferences["most-owned"].drop_nulls()
        top_two = seconds.sort("liking", "player", descending=[True, False])["player"].head(2)
        tied = order.filter(pl.col("liking") == pl.col("liking").max())["player"]
        points[name] = fmean(
            outcome.score(captain, next((p for p in top_two if p != captain), None))
            for captain in tied
        )
    return points


def _compare(name: str, pairs: list[tuple[float, float]], rng: np.random.Generator) -> Baseline:
    advice, other = np.array(pairs).T
    lead = paired_interval(advice - other, rng)
    return Baseline(name, len(pairs), fmean(other), fmean(advice), lead)
