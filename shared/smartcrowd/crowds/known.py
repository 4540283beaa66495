"""What a crowd method may see."""

from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats, Ints
from smartcrowd.crowds.profiles import NO_GROUP, Profiles
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.scoring.polls import Poll
from smartcrowd.settings import CrowdSettings

#: The default crowd is at least as large as the 2019 paper's smallest.
USEFUL_SIZE = 6


@dataclass(frozen=True)
class Known:
    """The panel as it was known at a deadline.

    ``people`` are those who may sit, as ascending indices into ``participants``; replace them to
    choose from a sub-population. ``past`` holds the resolved rounds, oldest first. ``standings``
    has each participant's mean percentile in past seasons, if anyone has one.
    """

    participants: pl.Series
    people: Ints
    settings: CrowdSettings = field(default_factory=CrowdSettings)
    profiles: Profiles = field(default_factory=Profiles)
    standings: Floats | None = None
    past: tuple[Poll, ...] = ()

    @property
    def size(self) -> int:
        """The size that was set, else the smallest multiple of the cluster count from six up."""
        clusters = len(self.clusters("multi-view")) if "multi-view" in self.profiles.clusters else 1
        return self.settings.size or -(-USEFUL_SIZE // clusters) * clusters

    def sized(self, size: int) -> Known:
        if size < 1:
            raise InputError(f"A crowd cannot have {size} members. Give a size of 1 or more.")
        return replace(self, settings=self.settings.model_copy(update={"size": size}))

    def clusters(self, structure: str) -> list[Ints]:
        """The people in each cluster that has any."""
        labels = self.labels(structure)[self.people]
        return [self.people[labels == label] for label in np.unique(labels[labels != NO_GROUP])]

    def labels(self, structure: str) -> Ints:
        """Each participant's cluster."""
        if structure not in self.profiles.clusters:
            raise MissingInputError(f"There are no {structure} clusters.")
        return self.profiles.clusters[structure]


def past_standings(history: pl.DataFrame, participants: pl.Series) -> Floats | None:
    """Each participant's mean percentile among the panel in past seasons; a newcomer's is 0.5."""
    standings = (
        history.filter(pl.col("participant").is_in(participants.implode()))
        .with_columns(standing=((pl.col("points").rank() - 0.5) / pl.len()).over("season"))
        .group_by("participant")
        .agg(pl.col("standing").mean().round(9))
    )
    if standings.is_empty():
        return None
    return participants.replace_strict(
        standings["participant"], standings["standing"], default=0.5
    ).to_numpy()
