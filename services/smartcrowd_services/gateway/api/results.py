"""Operations that tell how far the advice and the crowds can be trusted."""

from dataclasses import dataclass

from flask import Response, jsonify

from smartcrowd.backtest.results import Backtest, Skipped
from smartcrowd.fpl.advice.replay import Replay
from smartcrowd.study.findings import Answer
from smartcrowd_services.gateway.api.shapes import About
from smartcrowd_services.gateway.api.sources import Source, about, answer, find
from smartcrowd_services.gateway.api.spec import operation
from smartcrowd_services.gateway.context import board
from smartcrowd_services.gateway.live_record import LiveRecord, live_record
from smartcrowd_services.gateway.results import BACKTEST, REPLAY, STUDY
from smartcrowd_services.runtime.plain import plain


@dataclass(frozen=True)
class BacktestAnswer(About, Backtest):
    """What `smartcrowd backtest --json` prints."""


@dataclass(frozen=True)
class ReplayAnswer(About, Replay):
    """What `smartcrowd replay --json` prints."""


@dataclass(frozen=True)
class TrackRecord(About, LiveRecord):
    """Only weeks that have points are in it. `score` is the captain's mean points a week."""


@dataclass(frozen=True)
class StudyAnswer(About):
    """`files` has the text of each file that `smartcrowd study` writes, by its path."""

    answers: list[Answer]
    skipped: list[Skipped]
    files: dict[str, str]


@operation("GET /backtest", "anyone", BacktestAnswer)
def show_backtest(query: Source) -> Response:
    """Compare the ways of choosing a crowd."""
    result = find(BACKTEST, query)
    return answer(result, plain(result.value))


@operation("GET /replay", "anyone", ReplayAnswer)
def show_replay(query: Source) -> Response:
    """Score the advice that would have been given at each past deadline."""
    result = find(REPLAY, query)
    return answer(result, plain(result.value))


@operation("GET /track-record", "anyone", TrackRecord)
def show_track_record() -> Response:
    """Score the advice that was recorded before its deadline."""
    return jsonify(plain(live_record()) | about(board().questions.season))


@operation("GET /study", "host", StudyAnswer)
def show_study(query: Source) -> Response:
    """Show the papers' experiments, once a run has had the goal `study`."""
    result = find(STUDY, query)
    return answer(result, plain(result.value))
