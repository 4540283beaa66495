"""Operations that start work, and that follow it."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from flask import Response, jsonify, request, url_for
from pydantic import BaseModel, Field, JsonValue, WithJsonSchema

from smartcrowd.events import reports
from smartcrowd.events.live_outputs import Erased
from smartcrowd.events.outputs import Imported
from smartcrowd.events.reports import RunReport, StepReport
from smartcrowd.store.forgotten import marks_of
from smartcrowd_services.gateway import work
from smartcrowd_services.gateway.api.shapes import Body, Label, Page, Paging, paged
from smartcrowd_services.gateway.api.spec import operation
from smartcrowd_services.gateway.context import gateway
from smartcrowd_services.runtime.plain import plain

_FILES = {"type": "array", "minItems": 1, "items": {"type": "string", "format": "binary"}}


@dataclass(frozen=True)
class Run(RunReport):
    """``state`` is running, done or failed. An import or an erasure also says what it did."""

    steps: list[StepReport]
    imported: Imported | None
    erased: Erased | None


class RunRequest(Body):
    goals: list[work.GoalName] | None = Field(None, description="By default, all routine ones.")
    season: Label | None = None
    preset: Literal["default", "paper"] | None = None
    settings: dict[str, JsonValue] = Field({}, examples=[{"crowds.size": 12}])


class Upload(BaseModel):
    files: Annotated[object, WithJsonSchema(_FILES)]
    table: Label | None = Field(None, description="If the files' names do not say.")
    season: Label | None = Field(None, description="For rows that name none.")


class Erasure(Body):
    participant: Label = Field(description="An id, a handle or a team's number.")


class Idempotency(BaseModel):
    key: str | None = Field(
        None,
        alias="Idempotency-Key",
        max_length=255,
        description="For a day, a repeat with this key gets the first run and starts no other.",
    )


@operation("POST /runs", "host", Run, 202)
def start_run(json: RunRequest, headers: Idempotency) -> Response:
    """Start a run, or join the same one. The body may be left out."""
    start = partial(
        work.start_goals, json.goals, season=json.season, preset=json.preset, changes=json.settings
    )
    return accepted(work.at_most_once(headers.key, json, start))


@operation("POST /imports", "host", Run, 202)
def start_import(form: Upload, headers: Idempotency) -> Response:
    """Upload files to import. If one is bad, the run fails and nothing is stored."""
    asked = work.stage_uploads(request.files.getlist("files")), form.table, form.season
    return accepted(work.at_most_once(headers.key, asked, partial(work.start_import, *asked)))


@operation("POST /trigger", "host", Run, 202)
def trigger() -> Response:
    """Start whatever is due, as the scheduler would. With nothing new, no work is repeated."""
    return accepted(work.at_most_once(None, None, work.start_what_is_due))


@operation("POST /erasures", "host", Run, 202)
def start_erasure(json: Erasure, headers: Idempotency) -> Response:
    """Erase a person from every table and result, for good."""
    # The request is remembered with its key, so it must not hold a name that could be guessed.
    asked = marks_of(gateway().home.store, [json.participant])
    start = partial(work.start_erasure, json.participant)
    return accepted(work.at_most_once(headers.key, asked, start))


@operation("GET /runs", "host", Page[RunReport])
def list_runs(query: Paging) -> Response:
    """List the runs, newest first."""
    return paged(query, partial(reports.recent_runs, gateway().home.store))


@operation("GET /runs/<id>", "host", Run)
def show_run(id: str) -> Response:
    """Show a run and its steps."""
    run = work.find_run(id)
    steps = reports.steps_of(gateway().home.store, id)
    details = {"steps": steps, "imported": work.imported_by(run), "erased": work.erased_by(run)}
    return jsonify(plain(run) | plain(details))


@operation("POST /runs/<id>/retry", "host", Run, 202)
def retry_run(id: str) -> Response:
    """Give a failed run's steps another try."""
    gateway().home.retry(work.find_run(id).id)
    return accepted(id)


def accepted(run: str) -> Response:
    response = show_run(run)
    response.status_code = 202
    response.location = url_for("api.show_run", id=run)
    return response
