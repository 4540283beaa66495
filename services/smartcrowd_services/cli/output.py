"""Results go to standard output, and everything else to standard error."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from smartcrowd_services.runtime.plain import plain

if TYPE_CHECKING:
    from smartcrowd_services.runtime.questions import Questions

#: A name or a post must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NUMERIC = re.compile(r"[-+]?[\d,.]+%?|-|")


def say(text: str = "") -> None:
    print(_CONTROL.sub("\ufffd", text))


def warn(text: str) -> None:
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr)


def say_points(points: Iterable[str]) -> None:
    width = min(shutil.get_terminal_size((100, 0)).columns, 100)
    for point in points:
        lines = textwrap.wrap(point, width - 2, break_on_hyphens=False)
        say("- " + "\n  ".join(lines))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of numbers are set to the right. No cell is ever cut short."""
    from rich.cells import cell_len

    body = [["-" if cell is None else " ".join(str(cell).split()) for cell in row] for row in rows]
    columns = []
    for title, *cells in zip(header, *body, strict=True):
        width = max(map(cell_len, [title, *cells]))
        numeric = all(map(_NUMERIC.fullmatch, cells))
        padded = [(cell, " " * (width - cell_len(cell))) for cell in [title, "─" * width, *cells]]
        columns.append([gap + cell if numeric else cell + gap for cell, gap in padded])
    say()
    for line in zip(*columns, strict=True):
        say("  ".join(line).rstrip())
    say()


def say_json(result: object, questions: Questions | None = None) -> None:
    about = {"season": questions.season, "simulated": questions.simulated} if questions else {}
    print(json.dumps(plain(result) | about, indent=2))


def say_heading(title: str, questions: Questions) -> None:
    season = "SIMULATED data" if questions.simulated else questions.season
    say(f"{title} ({season})" if season else title)


def number(value: float | None, style: str) -> str | None:
    return None if value is None else format(value, style)


def interval(low: float | None, high: float | None, style: str = "+.2f") -> str:
    return "-" if low is None or high is None else f"{low:{style}} to {high:{style}}"
