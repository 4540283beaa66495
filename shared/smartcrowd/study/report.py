"""The study's files: one page that needs nothing else, its figures, its tables, and JSON."""

import base64
import json
import math
import re
from collections.abc import Mapping
from dataclasses import asdict
from importlib.resources import files

import jinja2
import polars as pl

from smartcrowd.backtest.results import Backtest, Skipped
from smartcrowd.study.findings import Answer, Finding, Study
from smartcrowd.study.provenance import Provenance
from smartcrowd.study.registry import EXPERIMENTS, QUESTIONS
from smartcrowd.study.wording import counted
from smartcrowd.tables.spreadsheet import spreadsheet_safe

_HEADINGS = {
    "papers_t_test_p": "papers' t-test p",
    "f_score": "F-score",
    "f_low": "low",
    "f_high": "high",
}


def assemble(
    results: Mapping[str, Finding | Skipped], backtest: Backtest | None, provenance: Provenance
) -> Study:
    from smartcrowd.study.drawing import draw  # matplotlib is slow to import.

    findings = {name: found for name, found in results.items() if isinstance(found, Finding)}
    skipped = [result for result in results.values() if isinstance(result, Skipped)]
    answers = [_answer(name, *asked, results[asked[1]]) for name, asked in QUESTIONS.items()]
    notes = [_overview(backtest), *backtest.notes] if backtest else []
    stamp = "Simulated data" if provenance.simulated else ""
    figures = {name: draw(found.charts, stamp) for name, found in findings.items() if found.charts}
    page = _template().render(
        about=provenance,
        notes=notes,
        answers=answers,
        experiments=EXPERIMENTS,
        findings=findings,
        skipped=skipped,
        figures={name: base64.b64encode(svg.encode()).decode() for name, svg in figures.items()},
    )
    record = {
        **asdict(provenance),
        "settings": provenance.settings.model_dump(mode="json"),
        "seed": provenance.settings.seed,
        "notes": notes,
        "answers": list(map(asdict, answers)),
        "experiments": {name: _record(name, found) for name, found in findings.items()},
        "skipped": list(map(asdict, skipped)),
    }
    written = {"report.html": page, "results.json": json.dumps(record, indent=2)}
    written |= {f"figures/{name}.svg": svg for name, svg in figures.items()}
    written |= {
        f"tables/{name}.{_slug(title)}.csv": spreadsheet_safe(table.fill_nan(None)).write_csv()
        for name, found in findings.items()
        for title, table in found.tables.items()
    }
    return Study(written, answers, list(findings), skipped)


def _overview(backtest: Backtest) -> str:
    return (
        f"{counted(backtest.participants, 'participant')} and {counted(backtest.rounds, 'round')} "
        f"are scored, with a median turnout of {backtest.turnout.median:,.0f}."
    )


def _answer(name: str, question: str, experiment: str, result: Finding | Skipped) -> Answer:
    answer = f"Cannot tell. {result.reason}" if isinstance(result, Skipped) else result.answer
    return Answer(name, question, answer or "", experiment)


def _record(name: str, finding: Finding) -> dict[str, object]:
    return {
        "title": EXPERIMENTS[name].title,
        "source": EXPERIMENTS[name].source,
        "caption": finding.caption,
        "tables": {
            _slug(title): table.fill_nan(None).to_dicts() for title, table in finding.tables.items()
        },
    }


def _slug(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", title.lower()))


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"heading": _heading, "cells": _cells}
    return environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))


def _heading(column: str) -> str:
    return _HEADINGS.get(column, column.replace("_", " "))


def _cells(table: pl.DataFrame) -> list[tuple[tuple[str, bool], ...]]:
    """Each row's cells as text, and whether each is a number."""
    columns = [
        [("–" if value is None else _cell(value, column, style), is_number) for value in column]
        for column in table.fill_nan(None)
        for is_number, style in [(column.dtype != pl.String, _style(column))]
    ]
    return list(zip(*columns, strict=True))


def _style(column: pl.Series) -> str:
    if not column.dtype.is_float():
        return "," if column.dtype.is_integer() else ""
    if column.name.endswith("_share"):
        return ".1%"
    if column.name.endswith("_p"):
        return ".3f"
    largest = max(column.drop_nulls().abs().round(9), default=0) or 1
    return f"z,.{min(max(2 - math.floor(math.log10(largest)), 0), 6)}f"


def _cell(value: float, column: pl.Series, style: str) -> str:
    return "<0.001" if column.name.endswith("_p") and value < 0.001 else format(value, style)
