"""Starts work on behalf of a request. It is recorded and left to the workers."""

from collections.abc import Callable, Sequence
from pathlib import PureWindowsPath
from typing import Any, Literal

from flask import abort, request
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import Conflict, NotFound

from smartcrowd.errors import InputError
from smartcrowd.events import reports
from smartcrowd.events.jobs import Job, StagedFile
from smartcrowd.events.live_outputs import Erased
from smartcrowd.events.outputs import Imported
from smartcrowd.events.reports import RunReport
from smartcrowd.events.tables import State
from smartcrowd.store import idempotency
from smartcrowd.store.artifacts import fingerprint
from smartcrowd_services.gateway.context import gateway
from smartcrowd_services.runtime.duties import trigger
from smartcrowd_services.runtime.forgetting import forget_job, is_known
from smartcrowd_services.runtime.questions import Questions, home_settings
from smartcrowd_services.runtime.staging import import_job

GoalName = Literal["advice", "backtest", "crowd", "explanation", "replay", "study"]
IMPORT = "import-files"
FORGET = "forget"
_EMPTY = "Nothing is stored yet. Import some files first."
_LONGEST_FILE_NAME = 200


def start_goals(
    goals: Sequence[GoalName] | None = None,
    *,
    season: str | None = None,
    preset: str | None = None,
    changes: dict[str, Any] | None = None,
) -> str:
    """With no ``goals``, all that keep a home up to date."""
    home = gateway().home
    questions = Questions(home.store, season=season, settings=home_settings(preset, changes))
    if not questions.catalog.parts:
        raise Conflict(_EMPTY)
    named: dict[str, Job] = {goal: getattr(questions, goal)() for goal in sorted(goals or ())}
    return home.submit(named or questions.everything())


def stage_uploads(uploads: Sequence[FileStorage]) -> list[StagedFile]:
    """A file's name is only ever a label: its content is stored under its own hash."""
    files = {PureWindowsPath(one.filename).name: one for one in uploads if one.filename}
    if not files:
        raise InputError("No file was sent. Send one or more in the form field `files`.")
    if len(files) < sum(bool(one.filename) for one in uploads):
        raise InputError("Two of the files have the same name. Rename one, or send a zip file.")
    for name in files:
        if not (0 < len(name) <= _LONGEST_FILE_NAME and name.isprintable()):
            raise InputError(f"{name[:50]!r} cannot be a file's name here. Rename the file.")
    artifacts = gateway().home.store.artifacts
    return [StagedFile(name, artifacts.put(one.stream)) for name, one in files.items()]


def start_import(files: Sequence[StagedFile], table: str | None, season: str | None) -> str:
    return gateway().home.submit({IMPORT: import_job(files, table=table, season=season)})


def start_erasure(participant: str) -> str:
    home = gateway().home
    if not is_known(home.store, participant):
        raise NotFound("Nothing is stored about anyone with that id or handle.")
    return home.submit({FORGET: forget_job(home.store, participant)})


def start_what_is_due() -> str:
    return trigger(gateway().home) or abort(409, _EMPTY)


def at_most_once(key: str | None, asked: object, start: Callable[[], str]) -> str:
    """Starts a run, unless this idempotency key has started one already."""
    gateway().rates.spend("runs and uploads", request.remote_addr)
    if key is None:
        return start()
    store, wanted = gateway().home.store, fingerprint(ascii(asked))
    if (earlier := idempotency.recall(store, key)) is None:
        idempotency.remember(store, key, wanted, run := start())
        earlier = idempotency.recall(store, key) or (wanted, run)
    if earlier[0] != wanted:
        raise Conflict("This Idempotency-Key came with a different request. Use a new key.")
    return earlier[1]


def find_run(run: str) -> RunReport:
    found = reports.find_run(gateway().home.store, run)
    if found is None:
        raise NotFound("There is no such run. Old runs are cleared away.")
    return found


def imported_by(run: RunReport) -> Imported | None:
    return _output(run, IMPORT, Imported)


def erased_by(run: RunReport) -> Erased | None:
    return _output(run, FORGET, Erased)


def _output[T](run: RunReport, goal: str, kind: type[T]) -> T | None:
    if run.goals != [goal] or run.state != State.DONE:
        return None
    store = gateway().home.store
    return store.artifacts.load(reports.result_of(store, run.id, goal), kind)
