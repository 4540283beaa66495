"""What an experiment finds: a caption, tables, and what to draw."""

from dataclasses import dataclass, field

import polars as pl

from smartcrowd.arrays import Floats
from smartcrowd.backtest.results import Skipped


@dataclass(frozen=True)
class Boxes:
    """A box for each of a `score_table`'s rows."""

    title: str
    axis: str
    rows: pl.DataFrame


@dataclass(frozen=True)
class Intervals:
    """An interval for each of a `contrast_table`'s rows."""

    title: str
    axis: str
    rows: pl.DataFrame


@dataclass(frozen=True)
class Lines:
    """``rows`` has three columns: the line's name, x and y."""

    title: str
    x_axis: str
    y_axis: str
    rows: pl.DataFrame
    log_x: bool = False
    percent: bool = False


@dataclass(frozen=True)
class Bars:
    """``rows`` has two columns: the bar's name and its length."""

    title: str
    axis: str
    rows: pl.DataFrame
    percent: bool = False


@dataclass(frozen=True)
class Correlations:
    """``matrix`` has shape (clusters, clusters)."""

    title: str
    axis: str
    matrix: Floats


Chart = Boxes | Intervals | Lines | Bars | Correlations


@dataclass(frozen=True)
class Finding:
    """``tables`` is keyed by title. The ``charts`` are the panels of one figure.

    ``answer`` is the reply to the experiment's research question, if it has one.
    """

    caption: str
    tables: dict[str, pl.DataFrame]
    charts: list[Chart] = field(default_factory=list)
    answer: str | None = None


@dataclass(frozen=True)
class Answer:
    name: str
    question: str
    answer: str
    experiment: str


@dataclass(frozen=True)
class Study:
    """``files`` has the text of each file by its relative path, such as ``report.html``."""

    files: dict[str, str]
    answers: list[Answer]
    skipped: list[Skipped]
