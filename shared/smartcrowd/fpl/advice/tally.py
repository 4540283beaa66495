"""A crowd's vote before the deadline: what was stated, and a forecast for the silent."""

from dataclasses import dataclass

import polars as pl

#: This many stated votes speak for nobody but themselves.
_LOUD_FEW = 3
#: With this many more, the stated votes and the forecast have an equal say about the silent.
_EQUAL_SAY = 20
#: With no forecast, a smaller crowd's empty seats vote as the market does.
_QUORUM = 20


@dataclass(frozen=True)
class Tally:
    """``stated`` and ``silent`` hold player and share. Each adds up to 1, or is empty."""

    stated: pl.DataFrame
    silent: pl.DataFrame
    #: The part of the vote that the stated votes decide.
    stated_weight: float
    #: Whether ``silent`` is a forecast of the members, and not just the market's vote.
    forecast: bool

    def vote(self, players: pl.Series) -> pl.DataFrame:
        """Columns stated, silent and their sum, share, in the order of ``players``."""
        parts = {
            "stated": self.stated_weight * _spread(self.stated, players),
            "silent": (1 - self.stated_weight) * _spread(self.silent, players),
        }
        return pl.DataFrame(parts).with_columns(share=pl.col("stated") + pl.col("silent"))


def tally(
    crowd: pl.DataFrame, stated: pl.DataFrame, forecast: pl.DataFrame, market: pl.DataFrame
) -> Tally:
    """Counts the vote of ``crowd`` (participant, weight).

    ``stated`` and ``forecast`` hold participant, player and probability, and ``market`` holds
    player and share. Those who spoke count as themselves. They are also a sample of those who did
    not, and the larger the sample, the more it replaces the forecast.
    """
    spoke = crowd.join(stated, on="participant")
    quiet = crowd.join(stated, on="participant", how="anti")
    foreseen = _shares(quiet.join(forecast, on="participant"))
    silent = market if foreseen.is_empty() else foreseen
    turnout = sum(sorted(spoke["weight"])) / sum(sorted(crowd["weight"])) if len(spoke) else 0.0
    if forecast.is_empty():
        turnout *= min(len(crowd) / _QUORUM, 1)
    sample = max(len(spoke) - _LOUD_FEW, 0)
    stated_weight = turnout + (1 - turnout) * sample / (sample + _EQUAL_SAY)
    if silent.is_empty() and len(spoke):
        stated_weight = 1.0
    return Tally(_shares(spoke), silent, stated_weight, forecast=not foreseen.is_empty())


def _shares(votes: pl.DataFrame) -> pl.DataFrame:
    # Sorted before they are added, so that the order of rows cannot change the last digit.
    weighted = (pl.col("weight") * pl.col("probability")).sort().sum()
    totals = votes.group_by("player").agg(share=weighted).sort("player")
    return totals.with_columns(pl.col("share") / pl.col("share").sum())


def _spread(shares: pl.DataFrame, players: pl.Series) -> pl.Series:
    aligned = players.to_frame().join(shares, on="player", how="left", maintain_order="left")
    return aligned["share"].fill_null(0)
