"""What the scheduler does, and how often. Each duty may be repeated, or done by two at once."""

from collections.abc import Callable

from smartcrowd.errors import InputError, RunError
from smartcrowd.events import reports
from smartcrowd.events.jobs.ingestion import Fetch
from smartcrowd.events.tables import State
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd.fpl.live.timetable import next_attempt
from smartcrowd.store.artifacts import fingerprint
from smartcrowd.store.fetching import end_turn, read_fetching, revisions
from smartcrowd.store.follows import list_follows
from smartcrowd.store.once import claim, is_claimed
from smartcrowd.store.store import Store
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.ballot_box import count_ballots
from smartcrowd_services.runtime.code import code_version
from smartcrowd_services.runtime.config import positive_number, variable
from smartcrowd_services.runtime.following import is_catching_up
from smartcrowd_services.runtime.home import SWEEP_SECONDS, Home
from smartcrowd_services.runtime.questions import Questions
from smartcrowd_services.runtime.track_record import record_if_live
from smartcrowd_services.runtime.upkeep import clean_up


def sweep(home: Home) -> None:
    home.sweep()
    if home.queues is None:
        home.work_off()


def trigger(home: Home) -> str | None:
    """The weekly trigger: starts whatever is due, and waits for none of it.

    Gives the id of the run that computes the latest data or, with no data yet, that fetches it.
    """
    count_ballots(home)
    fetching = fetch_if_due(home)
    run = recompute(home)
    advised = run is not None and _record_advice(home.store, run)
    if url := variable("WEBHOOK_URL"):
        _announce(home.store, url, is_current=advised and fetching is None)
    return run or fetching


def fetch_if_due(home: Home) -> str | None:
    """Nothing is fetched unless someone has asked to follow it."""
    now, state = clock.now(), read_fetching(home.store)
    if not (state.is_due(now) and list_follows(home.store)):
        return None
    run = home.submit({"fetch": Fetch(state.turn)}, retry=False)
    found = reports.find_run(home.store, run)
    if found and found.state != State.RUNNING:
        # A turn ends itself. One that crashed could not, and would be the last.
        since = state.failing_since or now
        problem = f"Run {run} failed. `smartcrowd status` says why."
        due = next_attempt(now, since)
        end_turn(home.store, state.turn, due=due, problem=problem, failing_since=since)
    return run


def recompute(home: Home) -> str | None:
    """Starts the run that the data now calls for, and gives its id. Unchanged data starts none.

    Everything is computed once for each import and each week's points. In between, as prices,
    posts and ballots come in, only the advice is.
    """
    store = home.store
    (notable, latest), questions = revisions(store), Questions(store)
    if not questions.catalog.parts:
        return None
    method = fingerprint(code_version() + repr(questions.settings))
    since, at = f"recomputed {method} since {notable}", f"recomputed {method} at {latest}"
    done = is_claimed(store, since)
    if is_catching_up(store) or (done and not is_claimed(store, at)):
        return home.submit({"advice": questions.advice(), "crowd": questions.crowd()}, retry=False)
    run = home.submit(questions.everything(), retry=False)
    if not done:
        claim(store, at)
        claim(store, since)
    return run


def _record_advice(store: Store, run: str) -> bool:
    """Whether the run has given its advice."""
    try:
        ranked = reports.result_of(store, run, "advice")
    except InputError, RunError:
        return False
    record_if_live(store, store.artifacts.load(ranked, Ranking, field="ranking"))
    return True


def _announce(store: Store, url: str, *, is_current: bool) -> None:
    # Imported here, since most homes have no webhook and httpx is slow to import.
    from smartcrowd_services.runtime.announcements import due_messages
    from smartcrowd_services.runtime.webhook import send_once

    for message in due_messages(store, is_current=is_current):
        send_once(store, url, message)


#: Seconds between calls.
DUTIES: dict[Callable[[Home], object], float] = {
    sweep: SWEEP_SECONDS,
    count_ballots: 5,
    trigger: positive_number("TRIGGER_SECONDS", 10),
    clean_up: 3600,
}
