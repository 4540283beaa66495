"""Which crowd advises: the whole panel, until a smaller one has earned its place."""

from collections.abc import Sequence

import polars as pl

from smartcrowd.backtest.run import backtest, earned_method
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.crowds.live import seat_crowd
from smartcrowd.crowds.registry import WHOLE_CROWD
from smartcrowd.errors import MissingInputError
from smartcrowd.season import Season
from smartcrowd.settings import Settings

#: One crowd of each kind. Every further contender would make it harder for any to prove itself.
CONTENDERS = ("smartcrowd-knee", "strategy-diverse", "expert-top-10")
#: Fewer scored rounds than this cannot tell skill from luck.
FEWEST_ROUNDS = 10


def advising_crowd(
    known: Season,
    round_id: str,
    checkpoints: Sequence[Checkpoint],
    latest: Checkpoint | None,
    settings: Settings,
    *,
    method: str | None = None,
) -> tuple[str, pl.DataFrame | None]:
    """The method's name and its seats (None for everyone). With no ``method``, the past decides.

    Contenders are judged on the backtest's ``checkpoints``, and seated from the ``latest`` one.
    """
    name = method or _earned(known, checkpoints, settings)
    if name == WHOLE_CROWD:
        return name, None
    try:
        return name, seat_crowd(name, known, round_id, latest, in_touch(known, round_id), settings)
    except MissingInputError as reason:
        if method:
            raise MissingInputError(f"The {method} crowd cannot be seated. {reason}") from None
        return WHOLE_CROWD, None


def in_touch(known: Season, round_id: str) -> pl.Series:
    """Those whose vote is stated or can be forecast: they have a ballot, or picked last time."""
    played = known.rounds.join(known.picks, on="round", how="semi", maintain_order="left")
    recent = known.picks.join(played.tail(1), on="round", how="semi")
    voters = pl.concat([recent["participant"], known.ballots.filter(round=round_id)["participant"]])
    return voters.unique().sort()


def _earned(known: Season, checkpoints: Sequence[Checkpoint], settings: Settings) -> str:
    scored = set(known.points["round"].unique()) & set(known.picks["round"].unique())
    if len(scored) < FEWEST_ROUNDS:
        return WHOLE_CROWD
    # Only the one crowd that would be seated is on trial, not thousands like it.
    crowds = settings.crowds.model_copy(update={"count": 1, "large_count": 1})
    single = settings.model_copy(update={"crowds": crowds})
    try:
        return earned_method(backtest(known, checkpoints, single, CONTENDERS))
    except MissingInputError:
        return WHOLE_CROWD
