"""What a reader must know to take a backtest's figures rightly."""

from collections.abc import Iterator

import numpy as np

from smartcrowd.backtest.trial import Trial
from smartcrowd.scoring.panel import answers_of
from smartcrowd.scoring.polls import direction
from smartcrowd.tables.ordering import natural_key

#: From this share of the turnout, any two crowds have much of their membership in common.
_NEAR_TURNOUT = 0.5


def notes(trial: Trial, participants: int) -> Iterator[str]:
    yield from _left_out(trial, participants)
    measure = trial.polls[0].measure
    if direction(measure) < 0:
        pool = trial.settings.crowds.pool
        yield f"Each score is the {measure} of a crowd's {pool} estimate: lower is better."
    crowded = [
        stretch.known.size >= _NEAR_TURNOUT * len(poll.voters)
        for stretch in trial.stretches
        for poll in stretch.polls
    ]
    if np.mean(crowded) >= 0.25:
        yield (
            f"The crowd size is near the turnout: a crowd seats at least half of the voters in "
            f"{sum(crowded)} of {len(crowded)} rounds, which leaves methods little room to differ."
        )


def _left_out(trial: Trial, participants: int) -> Iterator[str]:
    panel = trial.panel
    answered = set(answers_of(trial.season)["round"].unique())
    listed = set(trial.season.rounds["round"])
    scorable = {poll.round for poll in panel.polls}
    tried = {poll.round for poll in trial.polls}
    for rounds, reason in (
        (answered - listed, "missing from the rounds table"),
        ((answered & listed) - scorable, "with no outcome yet"),
        (scorable - tried, "before enough members had posted, or in which none of them took part"),
    ):
        if rounds:
            first = ", ".join(sorted(rounds, key=natural_key)[:5])
            named = first if len(rounds) <= 5 else f"{first} and {len(rounds) - 5:,} more"
            yield f"Left out, rounds {reason}: {named}."
    if missing := len(panel.participants) - participants:
        reason = "took part in no scored round"
        if not trial.without_text:
            reason = f"had not posted enough, or {reason}"
        yield f"Left out, members who {reason}: {missing:,} of {len(panel.participants):,}."
