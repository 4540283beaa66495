"""What a crowd method is."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import Flag, auto

import numpy as np

from smartcrowd.arrays import Ints
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.seating import Assembly, Crowds, Seating
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.seeds import generator


class Needs(Flag):
    """The inputs without which a method is skipped."""

    NOTHING = 0
    VECTORS = auto()
    CLUSTERS = auto()
    TYPES = auto()
    #: Rounds that have been resolved.
    RECORD = auto()
    #: Past seasons or, failing that, a record.
    EXPERTISE = auto()


@dataclass(frozen=True)
class Method:
    """``choose`` maps (what is known, size, generator) to crowds.

    It is called once for each checkpoint or, if it needs a record or expertise, before each round.
    """

    name: str
    choose: Callable[[Known, int, np.random.Generator], Crowds | Assembly]
    needs: Needs = Needs.NOTHING
    #: The method whose crowd users are shown in place of this one's first.
    shown_as: str | None = None

    @property
    def reads_text(self) -> bool:
        return bool(self.needs & (Needs.VECTORS | Needs.CLUSTERS | Needs.TYPES))

    @property
    def follows_season(self) -> bool:
        return bool(self.needs & (Needs.RECORD | Needs.EXPERTISE))

    def check(self, known: Known) -> None:
        """Raises `MissingInputError` if something that the method needs is not known."""
        profiles = known.profiles
        for need, is_met, reason in (
            (Needs.VECTORS, profiles.vectors.size, "There are no participant vectors."),
            (Needs.CLUSTERS, profiles.clusters, "There are no clusters."),
            (Needs.TYPES, profiles.strategies, "No posts have been classified by strategy."),
            (Needs.RECORD, known.past, "No earlier round has been resolved."),
            (
                Needs.EXPERTISE,
                known.past or known.standings is not None,
                "There are no past seasons, and no earlier round has been resolved.",
            ),
        ):
            if need in self.needs and not is_met:
                raise MissingInputError(reason)

    def crowds(self, known: Known, seed: int, fitted: datetime | None) -> Crowds | Assembly:
        """The method's choice, given the instant of the checkpoint in use.

        The generator is the same for all of a checkpoint's rounds, so a crowd changes only when
        what is known does.
        """
        rng = generator(seed, self.name, str(fitted.timestamp()) if fitted else "")
        chosen = self.choose(known, min(known.size, len(known.people)), rng)
        if isinstance(chosen, Crowds) and (fault := _fault(chosen.members, known.people)):
            raise InputError(f"The method {self.name!r} chose {fault}.")
        return chosen

    def seat(self, chosen: Crowds | Assembly, voters: Ints, seed: int, round_id: str) -> Seating:
        return chosen.seat(voters, generator(seed, self.name, "stand-ins", round_id))


def _fault(members: Ints, people: Ints) -> str | None:
    if members.ndim != 2 or not members.size or members.dtype.kind != "i":
        return f"{members.dtype} of shape {members.shape}. Give integers of shape (crowds, size)"
    if len(outsiders := members[~np.isin(members, people, kind="table")]):
        return f"person {outsiders[0]}, who may not sit. Choose from known.people"
    if not np.diff(np.sort(members, axis=1), axis=1).all():
        return "the same person twice in one crowd. Draw without replacement"
    return None
