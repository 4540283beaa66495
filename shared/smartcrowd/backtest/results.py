"""What a backtest reports. `dataclasses.asdict` turns any of it into JSON's types."""

from dataclasses import dataclass
from typing import Literal

from smartcrowd.scoring.polls import Measure

Verdict = Literal["better", "worse", "cannot tell"]


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Comparison:
    """A method's score less a baseline's, with its 95% interval over rounds.

    ``p_value`` is Holm-adjusted and the interval is not. ``detectable`` is the smallest true
    difference that these rounds would show four times in five.
    """

    difference: float
    low: float | None
    high: float | None
    p_value: float
    detectable: float | None
    verdict: Verdict


@dataclass(frozen=True)
class MethodResult:
    """One method's row. ``p_win``, ``p_tie`` and ``verdict`` are against random crowds.

    ``shuffle_p_value`` is Holm-adjusted, and None for a method that does not read text.
    """

    name: str
    size: int
    crowds: int
    score: float
    beats_share: float
    vs_random: Comparison
    vs_whole_crowd: Comparison
    p_win: float
    p_tie: float
    judgment_diversity: float
    stand_in_share: float
    shuffle_p_value: float | None
    verdict: Verdict
    by_round: list[float]


@dataclass(frozen=True)
class Turnout:
    lowest: int
    median: float
    highest: int


@dataclass(frozen=True)
class RoundSummary:
    """``agreement`` is the share of the round's voters who were on its most popular side."""

    round: str
    turnout: int
    agreement: float
    individual_mean: float


@dataclass(frozen=True)
class Backtest:
    rounds: int
    participants: int
    individual_mean: float
    measure: Measure
    higher_is_better: bool
    turnout: Turnout
    methods: list[MethodResult]
    skipped: list[Skipped]
    notes: list[str]
    by_round: list[RoundSummary]
