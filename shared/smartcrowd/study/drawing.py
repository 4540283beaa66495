"""Charts as SVG. Lines differ in marker and dash as well as in Okabe and Ito's safe colours."""

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from smartcrowd.study.findings import Bars, Boxes, Chart, Correlations, Intervals, Lines
from smartcrowd.study.tables import QUARTILES
from smartcrowd.study.wording import number

_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#000000", "#56B4E9", "#D55E00")
_MARKERS = "osD^vPX"
_DASHES = ("-", "--", "-.", ":")
_GREY = "#666666"
_VERDICTS = {"better": ("#0072B2", "D"), "worse": ("#D55E00", "s"), "cannot tell": (_GREY, "o")}
_PANEL_INCHES = 5.2
_LONGEST_LABEL = 44
#: Characters that XML does not allow, or that would break a label's line.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ufffe\uffff]")
_STYLE: dict[Any, object] = {
    "text.parse_math": False,  # A dollar sign in someone's words is a dollar sign.
    "svg.fonttype": "none",  # The reader's fonts draw the text, in whatever script it is.
    "svg.hashsalt": "smartcrowd",
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "legend.fontsize": 8,
}


def draw(charts: Sequence[Chart], stamp: str = "") -> str:
    """One figure, with a panel for each chart and any ``stamp`` in its corner."""
    columns = min(len(charts), 2)
    heights = [max(map(_height, charts[row : row + 2])) for row in range(0, len(charts), 2)]
    with matplotlib.rc_context(), warnings.catch_warnings():
        # Whatever style the user keeps for their own plots, the report's is the same.
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        width = _PANEL_INCHES * max(columns, 1.3)
        figure = Figure((width, sum(heights)), layout="constrained")
        grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
        for place, chart in enumerate(charts):
            axes = figure.add_subplot(grid[place])
            axes.set_title(chart.title, y=1)
            _draw_on(axes, chart)
        figure.text(0.003, 0.003, stamp, color=_GREY, fontsize=8, va="bottom")
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _height(chart: Chart) -> float:
    if isinstance(chart, Lines | Correlations):
        return 3.6
    return 1.2 + 0.25 * len(chart.rows)


def _draw_on(axes: Axes, chart: Chart) -> None:
    match chart:
        case Boxes():
            _boxes(axes, chart)
        case Intervals():
            _intervals(axes, chart)
        case Lines():
            _lines(axes, chart)
        case Bars():
            _bars(axes, chart)
        case Correlations():
            _correlations(axes, chart)


def _boxes(axes: Axes, chart: Boxes) -> None:
    names, sizes = chart.rows["crowd"].to_list(), chart.rows["size"]
    lowest, lower, median, upper, highest = chart.rows.select(QUARTILES).to_numpy().T
    rows = np.arange(len(names))
    colours = [_COLOURS[name != names[0]] for name in names]
    axes.use_sticky_edges = False
    axes.hlines(rows, lowest, highest, _GREY, linewidth=1, zorder=1)
    axes.barh(rows, upper - lower, 0.6, lower, color=colours)
    axes.vlines(median, rows - 0.36, rows + 0.36, "black")
    if sizes.n_unique() > 1:
        names = [f"{name}, {size}" for name, size in zip(names, sizes, strict=True)]
    _name_rows(axes, names, f"{chart.axis}\nRange, quartiles and median of the crowds")


def _intervals(axes: Axes, chart: Intervals) -> None:
    numbered = chart.rows.with_row_index("row")
    axes.axvline(0, color="black", linewidth=0.8)
    for verdict, (colour, marker) in _VERDICTS.items():
        found = numbered.filter(verdict=verdict).select("row", "difference", "low", "high")
        if not found.is_empty():
            rows, differences, low, high = found.to_numpy().astype(float).T
            axes.hlines(rows, low, high, colour)
            axes.plot(differences, rows, marker, color=colour, markersize=5)
    labels = (
        label if verdict == "cannot tell" else f"{label} ({verdict})"
        for label, verdict in chart.rows.select("comparison", "verdict").iter_rows()
    )
    _name_rows(axes, labels, chart.axis)


def _lines(axes: Axes, chart: Lines) -> None:
    name, x, y = chart.rows.columns
    for place, line in enumerate(chart.rows.partition_by(name)):
        axes.plot(
            line[x].to_numpy(),
            line[y].to_numpy(),
            label=line[name][0],
            color=_COLOURS[place % len(_COLOURS)],
            marker=_MARKERS[place % len(_MARKERS)],
            linestyle=_DASHES[place % len(_DASHES)],
            markersize=5,
        )
    if chart.level is not None:
        axes.axhline(chart.level, color=_GREY, linewidth=0.8, zorder=0)
    if chart.log_x:
        axes.set_xscale("log")
        axes.xaxis.set_minor_locator(NullLocator())
    ticks = chart.rows[x].unique().sort().to_list()
    axes.set_xticks(ticks, map(str, ticks))
    if chart.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel=chart.x_axis, ylabel=chart.y_axis.replace(" (", "\n("))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def _bars(axes: Axes, chart: Bars) -> None:
    names, lengths = chart.rows.get_columns()
    bars = axes.barh(range(len(names)), lengths.to_numpy(), 0.6, color=_COLOURS[0])
    style = "{:.1%}".format if chart.percent else number if lengths.dtype.is_float() else str
    shown = list(map(style, lengths))
    axes.bar_label(bars, shown, padding=3)
    axes.margins(x=0.15)
    if chart.percent:
        axes.set_xlim(0, 1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    _name_rows(axes, names, chart.axis)


def _correlations(axes: Axes, chart: Correlations) -> None:
    clusters = np.arange(len(chart.matrix))
    cells = axes.pcolormesh(clusters, clusters, chart.matrix, cmap="PuOr", vmin=-1, vmax=1)
    axes.figure.colorbar(cells, ax=axes, label=chart.axis)
    if len(clusters) <= 10:
        for (row, column), value in np.ndenumerate(chart.matrix):
            if not np.isnan(value):
                ink = "white" if abs(value) > 0.6 else "black"
                axes.text(column, row, f"{value:+.2f}", ha="center", va="center", color=ink)
    ticks = clusters[:: 1 + len(clusters) // 16]
    axes.set(xticks=ticks, yticks=ticks, xlabel="Cluster", ylabel="Cluster")
    axes.invert_yaxis()


def _name_rows(axes: Axes, names: Iterable[str], axis: str) -> None:
    labels = [_UNPRINTABLE.sub(" ", name) for name in names]
    labels = [f"{x[: _LONGEST_LABEL - 1]}…" if len(x) > _LONGEST_LABEL else x for x in labels]
    axes.set_yticks(range(len(labels)), labels)
    axes.set(ylim=(len(labels) - 0.4, -0.6), xlabel=axis)
    axes.locator_params("x", nbins=5)
