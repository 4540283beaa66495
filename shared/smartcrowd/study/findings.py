"""What an experiment finds: a caption, tables, and what to draw."""

from dataclasses import dataclass, field
from pathlib import Path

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
    """``rows`` has three columns: the line's name, x and y. A rule is drawn at any ``level``."""

    title: str
    x_axis: str
    y_axis: str
    rows: pl.DataFrame
    log_x: bool = False
    percent: bool = False
    level: float | None = None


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
    experiments: list[str]
    skipped: list[Skipped]

    def write(self, folder: str | Path) -> None:
        """Replaces any earlier study in the folder, and leaves other files alone."""
        # An earlier study's figure must not pass for this one's, which may have skipped it.
        for name in (*self.experiments, *(each.name for each in self.skipped)):
            for pattern in (f"figures/{name}.svg", f"tables/{name}.*.csv"):
                for stale in Path(folder).glob(pattern):
                    stale.unlink()
        for name, text in self.files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="")
