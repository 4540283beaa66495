"""Runs, for the host: what was done, what failed, and what to start."""

from collections.abc import Callable
from functools import partial

from flask import request

from smartcrowd.events import reports
from smartcrowd.tables.schema import TABLES
from smartcrowd_services.gateway import work
from smartcrowd_services.gateway.context import gateway
from smartcrowd_services.gateway.pages.frame import Reply, go_to, host_only, page, paged, pages
from smartcrowd_services.gateway.results import STUDY
from smartcrowd_services.gateway.shown import required, shown

_RUNS_A_PAGE = 20
#: The report carries its own styles and pictures. It gets no scripts, and none of our cookies.
_REPORT_POLICY = (
    "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)


@pages.get("/runs")
@host_only
def runs() -> Reply:
    found, later = paged(_RUNS_A_PAGE, partial(reports.recent_runs, gateway().home.store))
    return page("runs", runs=found, later=later, tables=TABLES, study=shown(STUDY))


@pages.get("/runs/<id>")
@host_only
def run(id: str) -> Reply:
    found, store = work.find_run(id), gateway().home.store
    return page(
        "run",
        run=found,
        steps={step.key: step for step in reports.steps_of(store, id)}.values(),
        failures=reports.failures(store, id),
        imported=work.imported_by(found),
        erased=work.erased_by(found),
    )


@pages.post("/runs/<id>/retry")
@host_only
def retry(id: str) -> Reply:
    gateway().home.retry(work.find_run(id).id)
    return go_to("run", id=id)


@pages.post("/runs")
@host_only
def update() -> Reply:
    return _follow(work.start_goals)


@pages.post("/upload")
@host_only
def upload() -> Reply:
    files = work.stage_uploads(request.files.getlist("files"))
    return _follow(lambda: work.start_import(files, request.form.get("table") or None, None))


@pages.post("/study")
@host_only
def start_study() -> Reply:
    return _follow(lambda: work.start_goals(["study"]))


@pages.get("/study")
@host_only
def study() -> Reply:
    return required(STUDY).value.files["report.html"], {"Content-Security-Policy": _REPORT_POLICY}


def _follow(start: Callable[[], str]) -> Reply:
    return go_to("run", id=work.at_most_once(None, None, start))
