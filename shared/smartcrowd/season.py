"""One season's tables, held together."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import datetime

import polars as pl

from smartcrowd import time_rule
from smartcrowd.errors import InputError
from smartcrowd.fpl.names import with_player_ids
from smartcrowd.tables.schema import TABLES


@dataclass(frozen=True)
class Season:
    """Every table but the posts, which are too large to carry around. Any of them may be empty.

    The frames have the columns in `smartcrowd.tables.schema`, less ``stored_at`` and (except in
    ``history``) ``season``. ``rounds`` is in order of deadline.
    """

    name: str
    rounds: pl.DataFrame
    picks: pl.DataFrame
    ballots: pl.DataFrame
    points: pl.DataFrame
    estimates: pl.DataFrame
    truths: pl.DataFrame
    history: pl.DataFrame
    participants: pl.DataFrame
    players: pl.DataFrame
    fixtures: pl.DataFrame
    market: pl.DataFrame

    @classmethod
    def of(cls, tables: Mapping[str, pl.DataFrame], name: str = "") -> Season:
        """Gathers one season's frames, whose columns already have the schema's names and types."""
        frames = {}
        for table in (TABLES[field.name] for field in fields(cls) if field.name != "name"):
            frame = pl.concat(
                [table.empty(), tables.get(table.name, table.empty())], how="diagonal"
            )
            frames[table.name] = frame.sort(table.key).drop(
                ["stored_at", "season"] if table.seasonal else ["stored_at"]
            )
        voted_on = pl.concat(
            frames[table]["round"] for table in ("picks", "ballots", "points", "estimates")
        )
        frames["rounds"] = time_rule.schedule(
            frames["rounds"], frames["fixtures"], voted_on.unique()
        )
        for named in ("picks", "ballots", "points", "rounds"):
            frames[named] = with_player_ids(frames[named], frames["players"])
        return cls(name, **frames)

    def as_of(self, instant: datetime) -> Season:
        """What was known at ``instant``."""
        return time_rule.as_of(self, instant)

    def before(self, round_id: str) -> Season:
        """What was known at a round's deadline."""
        return self.as_of(self.deadline(round_id))

    def deadline(self, round_id: str) -> datetime:
        deadlines = self.rounds.filter(round=round_id)["deadline"]
        if deadlines.is_empty():
            listed = self.rounds["round"]
            known = f"they run from {listed[0]} to {listed[-1]}" if len(listed) else "import some"
            raise InputError(f"There is no round {round_id!r} among the rounds: {known}.")
        deadline: datetime = deadlines[0]
        return deadline
