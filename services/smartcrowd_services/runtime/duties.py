"""What the scheduler does, and how often. Each duty may be repeated, or done by two at once."""

from collections.abc import Callable
from contextlib import suppress

from smartcrowd.errors import InputError, RunError
from smartcrowd.events import reports
from smartcrowd.events.tables import State
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd_services.runtime.ballot_box import count_ballots
from smartcrowd_services.runtime.home import SWEEP_SECONDS, Home
from smartcrowd_services.runtime.questions import Questions
from smartcrowd_services.runtime.track_record import record_if_live
from smartcrowd_services.runtime.upkeep import clean_up


def sweep(home: Home) -> None:
    home.sweep()
    if home.queues is None:
        home.work_off()


def recompute(home: Home) -> str | None:
    """Starts the run that the data now calls for, and gives its id. Unchanged data starts none."""
    questions = Questions(home.store)
    if not questions.catalog.parts:
        return None
    run = home.submit(questions.everything(), retry=False)
    found = reports.find_run(home.store, run)
    if found and found.state != State.RUNNING:
        with suppress(InputError, RunError):
            ranked = reports.result_of(home.store, run, "advice")
            record_if_live(home.store, home.store.artifacts.load(ranked, Ranking, field="ranking"))
    return run


def trigger(home: Home) -> str | None:
    """The weekly trigger: starts whatever is due now, and gives the id of the current run."""
    count_ballots(home)
    return recompute(home)


#: Seconds between calls.
DUTIES: dict[Callable[[Home], object], float] = {
    sweep: SWEEP_SECONDS,
    count_ballots: 5,
    recompute: 10,
    clean_up: 3600,
}
