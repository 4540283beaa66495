"""Scores the advice that was really given, as opposed to replayed."""

from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from smartcrowd.fpl.advice.replay import Baseline, Week, against_baselines
from smartcrowd.seeds import generator
from smartcrowd.store.frames import read_table
from smartcrowd.store.live_advice import final_advice
from smartcrowd_services.gateway.context import board, gateway
from smartcrowd_services.gateway.results import REPLAY


@dataclass(frozen=True)
class LiveWeek(Week):
    #: When the last advice before the deadline was recorded.
    given: datetime


@dataclass(frozen=True)
class LiveRecord:
    """Only weeks that have points are in it. ``score`` is the captain's mean points a week."""

    score: float | None
    baselines: tuple[Baseline, ...]
    weeks: tuple[LiveWeek, ...]


def live_record() -> LiveRecord:
    return board().once("live record", _score)


def _score() -> LiveRecord:
    store, current = gateway().home.store, board()
    points = read_table(store, current.questions.catalog, "points")
    # The baselines' picks do not depend on the advice, so the replay has them already.
    replay = current.latest(REPLAY)
    baselines = {week.gameweek: week.baselines for week in replay.value.weeks} if replay else {}
    weeks = []
    for given in final_advice(store, current.questions.season):
        scored = dict(points.filter(round=given.round).select("option", "points").iter_rows())
        if scored and not (given.round == current.round and current.takes_ballots):
            captain, vice = given.advice["captain"], given.advice["vice"]
            name = next(one["name"] for one in given.advice["ranking"] if one["player"] == captain)
            won, rivals = scored.get(captain, 0.0), baselines.get(given.round, {})
            weeks.append(LiveWeek(given.round, captain, name, vice, won, {}, rivals, given.given))
    rng = generator(current.questions.settings.seed, "live record")
    score = fmean(week.points for week in weeks) if weeks else None
    return LiveRecord(score, against_baselines(weeks, rng), tuple(weeks))
