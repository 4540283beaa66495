"""The backtest: score each method, then compare them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from smartcrowd.backtest.notes import notes
from smartcrowd.backtest.play import MethodScores, play
from smartcrowd.backtest.results import Backtest, MethodResult, RoundSummary, Skipped, Turnout
from smartcrowd.backtest.shuffles import shuffle_tests
from smartcrowd.backtest.trial import Trial
from smartcrowd.backtest.verdicts import adjusted, against, confirmed, earned_method
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.crowds.method import Method
from smartcrowd.crowds.registry import METHODS, RANDOM, WHOLE_CROWD, find_method
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.scoring.measures import beats_share, win_chances
from smartcrowd.scoring.polls import direction
from smartcrowd.season import Season
from smartcrowd.settings import Settings

__all__ = [
    "Backtest",
    "MethodScores",
    "Skipped",
    "backtest",
    "compare",
    "earned_method",
    "score_method",
    "summarise",
]

_DEFAULTS = Settings()


def backtest(
    season: Season,
    checkpoints: Sequence[Checkpoint] = (),
    settings: Settings = _DEFAULTS,
    methods: Sequence[str | Method] | None = None,
) -> Backtest:
    """Compares the ``methods``, by default all of them, on the same people, size and rounds."""
    chosen = [find_method(method) for method in (METHODS if methods is None else methods)]
    trial = Trial.of(season, checkpoints, settings)
    return summarise([_play_or_skip(method, trial) for method in chosen], trial)


def score_method(
    name: str | Method, season: Season, checkpoints: Sequence[Checkpoint], settings: Settings
) -> MethodScores | Skipped:
    """One method's share of a backtest, which does not depend on the other methods."""
    method = find_method(name)
    try:
        trial = Trial.of(season, checkpoints, settings)
    except MissingInputError as reason:
        return Skipped(method.name, str(reason))
    return _play_or_skip(method, trial)


def compare(
    results: Sequence[MethodScores | Skipped],
    season: Season,
    checkpoints: Sequence[Checkpoint],
    settings: Settings,
) -> Backtest:
    """Joins what `score_method` gave for these same inputs.

    Raises `MissingInputError` if no round can be scored.
    """
    return summarise(results, Trial.of(season, checkpoints, settings))


def summarise(results: Sequence[MethodScores | Skipped], trial: Trial) -> Backtest:
    """The backtest of methods that were played in ``trial``. The two baselines are always in it."""
    names = [result.name for result in results]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two methods are named {repeated!r}. Give each a name of its own.")
    scored = [play(METHODS[name], trial) for name in (WHOLE_CROWD, RANDOM) if name not in names]
    scored += [result for result in results if isinstance(result, MethodScores)]
    polls = trial.polls
    participants = len(np.unique(np.concatenate([poll.voters for poll in polls])))
    turnouts = [len(poll.voters) for poll in polls]
    return Backtest(
        rounds=len(polls),
        participants=participants,
        individual_mean=float(np.concatenate([poll.own_scores for poll in polls]).mean()),
        measure=polls[0].measure,
        higher_is_better=direction(polls[0].measure) > 0,
        turnout=Turnout(min(turnouts), float(np.median(turnouts)), max(turnouts)),
        methods=[
            replace(row, size=participants) if row.name == WHOLE_CROWD else row
            for row in _rows(scored, trial)
        ],
        skipped=[result for result in results if isinstance(result, Skipped)],
        notes=list(notes(trial, participants)),
        by_round=[
            RoundSummary(poll.round, turnout, poll.agreement, float(poll.own_scores.mean()))
            for poll, turnout in zip(polls, turnouts, strict=True)
        ],
    )


def _play_or_skip(method: Method, trial: Trial) -> MethodScores | Skipped:
    try:
        return play(method, trial)
    except MissingInputError as reason:
        return Skipped(method.name, str(reason))


def _rows(scored: Sequence[MethodScores], trial: Trial) -> list[MethodResult]:
    by_name = {method.name: method for method in scored}
    vs_random = against(by_name[RANDOM], scored, trial)
    vs_whole_crowd = against(by_name[WHOLE_CROWD], scored, trial)
    samples = {method.name: method.samples for method in scored if method.samples}
    shuffles = adjusted(shuffle_tests(samples, trial))
    better = direction(trial.polls[0].measure)
    rows = []
    for method in scored:
        shuffle = shuffles.get(method.name)
        comparison = confirmed(vs_random[method.name], shuffle)
        p_win, p_tie = win_chances(better * method.by_crowd, better * by_name[RANDOM].by_crowd)
        rows.append(
            MethodResult(
                name=method.name,
                size=method.size,
                crowds=len(method.by_crowd),
                score=float(method.by_round.mean()),
                beats_share=beats_share(
                    method.by_round, trial.polls, len(trial.panel.participants)
                ),
                vs_random=comparison,
                vs_whole_crowd=vs_whole_crowd[method.name],
                p_win=p_win,
                p_tie=p_tie,
                judgment_diversity=method.judgment_diversity,
                stand_in_share=method.stand_in_share,
                shuffle_p_value=shuffle.p_value if shuffle else None,
                verdict=comparison.verdict,
                by_round=method.by_round.tolist(),
            )
        )
    return rows
