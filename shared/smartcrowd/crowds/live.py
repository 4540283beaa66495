"""The one crowd that users are shown for a round."""

from dataclasses import replace

import numpy as np
import polars as pl

from smartcrowd.checkpoints import Checkpoint, panel_members
from smartcrowd.crowds.known import Known, past_standings
from smartcrowd.crowds.method import Method
from smartcrowd.crowds.profiles import Profiles
from smartcrowd.crowds.registry import find_method
from smartcrowd.crowds.seating import NOBODY
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.scoring.panel import Panel
from smartcrowd.season import Season
from smartcrowd.settings import Settings

_COLUMNS = pl.Schema({"participant": pl.String, "weight": pl.Float64, "stands_in_for": pl.String})


def seat_crowd(
    method: str | Method,
    known: Season,
    round_id: str,
    checkpoint: Checkpoint | None,
    voters: pl.Series,
    settings: Settings,
) -> pl.DataFrame:
    """The method's crowd, seated among ``voters``: participant, weight and stands_in_for.

    The weights add up to one. With no voters there are no rows. Raises `MissingInputError` if the
    method lacks something that it needs.
    """
    method = find_method(method)
    method = find_method(method.shown_as or method)
    if checkpoint and checkpoint.instant > known.deadline(round_id):
        raise InputError(
            f"The checkpoint of {checkpoint.instant} is later than the deadline of round "
            f"{round_id!r}. Use an earlier one."
        )
    voters = voters.cast(pl.String)
    participants = pl.concat([panel_members(known), voters]).unique().sort()
    seen = _known(method, known, round_id, checkpoint, participants, settings)
    method.check(seen)
    if voters.is_empty():
        return pl.DataFrame(schema=_COLUMNS)
    present = np.intersect1d(participants.search_sorted(voters).to_numpy(), seen.people)
    if not len(present):
        raise MissingInputError("None of this round's voters has posted enough to be described.")

    chosen = method.crowds(seen, settings.seed, checkpoint.instant if checkpoint else None)
    seating = method.seat(chosen, present, settings.seed, round_id)
    seats, absent = seating.seats[0], pl.Series(seating.stands_in_for[0]).replace(NOBODY, None)
    weights = np.ones(len(seats)) if seating.weights is None else seating.weights
    columns = [participants.gather(seats), weights / weights.sum(), participants.gather(absent)]
    return pl.DataFrame(dict(zip(_COLUMNS, columns, strict=True))).sort("participant")


def _known(
    method: Method,
    season: Season,
    round_id: str,
    checkpoint: Checkpoint | None,
    participants: pl.Series,
    settings: Settings,
) -> Known:
    known = Known(participants, np.arange(len(participants)), settings.crowds)
    profiles = Profiles.of(checkpoint, participants) if checkpoint else Profiles()
    if len(profiles.described):
        people = profiles.described if method.reads_text else known.people
        known = replace(known, people=people, profiles=profiles)
    if not method.follows_season:
        return known
    season = season.before(round_id)
    past = Panel.of(season, pool=settings.crowds.pool, participants=participants).polls
    return replace(known, standings=past_standings(season.history, participants), past=past)
