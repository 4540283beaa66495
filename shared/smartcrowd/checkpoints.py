"""Checkpoints: the instants at which vectors, clusters and types are fitted, and what they hold."""

from dataclasses import dataclass, field
from datetime import datetime

import polars as pl

from smartcrowd.clustering.clusters import Clusters
from smartcrowd.season import Season
from smartcrowd.settings import Settings
from smartcrowd.text.participant_vectors import ParticipantVectors

#: Fewer people than this cannot make two different crowds of six.
FEWEST_ELIGIBLE = 12
#: The share of the members who have posted that must be eligible, so that the fit speaks for them.
ELIGIBLE_SHARE = 0.25


@dataclass(frozen=True)
class Checkpoint:
    """What was fitted on the posts before ``instant``. Any part may be missing.

    It serves the rounds whose deadline is at or after ``instant``, until the next checkpoint.
    ``clusters`` is keyed by structure, with labels in the order of ``vectors.participants``.
    ``types`` has the columns ``participant``, ``type``, ``posts`` and one for each strategy.
    """

    instant: datetime
    vectors: ParticipantVectors | None = None
    clusters: dict[str, Clusters] = field(default_factory=dict)
    types: pl.DataFrame | None = None


def panel_members(season: Season) -> pl.Series:
    """The roster: anyone with a pick, an estimate or a ballot, in order of id.

    Like the players table, it counts as known from the start of the season.
    """
    tables = (season.picks, season.estimates, season.ballots)
    return pl.concat(table["participant"] for table in tables).unique().sort()


def checkpoint_instants(
    season: Season, authors: pl.DataFrame, settings: Settings
) -> list[datetime]:
    """The deadlines at which a backtest fits: the first with enough posts, and any refits.

    ``authors`` has ``participant``, ``first_post`` and ``eligible_from``, which is the time of the
    post that made them eligible, or null.
    """
    members = authors.filter(pl.col("participant").is_in(panel_members(season).implode()))
    deadlines = season.rounds["deadline"]
    posted, eligible = (
        members[column].drop_nulls().cast(deadlines.dtype).sort().search_sorted(deadlines, "left")
        for column in ("first_post", "eligible_from")
    )
    enough = ((eligible >= FEWEST_ELIGIBLE) & (eligible >= posted * ELIGIBLE_SHARE)).arg_true()
    if enough.is_empty():
        return []
    refit_every = settings.refit_every or len(deadlines)
    return deadlines.gather_every(refit_every, enough[0]).unique(maintain_order=True).to_list()
