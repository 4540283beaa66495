"""What the webhook should have heard by now. A message whose moment has passed is never sent."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from smartcrowd.events import reports
from smartcrowd.events.tables import STOPPED, State
from smartcrowd.fpl.live.timetable import ADVICE_LEAD, REMINDER_LEAD
from smartcrowd.store.fetching import read_fetching
from smartcrowd.store.frames import read_season
from smartcrowd.store.live_advice import GivenAdvice, final_advice
from smartcrowd.store.once import is_claimed
from smartcrowd.store.store import Store
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.following import OUTAGE, rollover_notice
from smartcrowd_services.runtime.questions import Questions
from smartcrowd_services.runtime.webhook import Message

#: This near the deadline, the latest advice goes out even if newer is on its way.
_LAST_CALL = timedelta(hours=1)
_RECAP_WITHIN = timedelta(weeks=2)
_RUNS_LOOKED_AT = 20


def due_messages(store: Store, *, is_current: bool) -> Iterator[Message]:
    """``is_current`` says that no newer advice is expected."""
    now, questions = clock.now(), Questions(store)
    given = {one.round: one for one in final_advice(store, questions.season)}
    open_round = questions.calendar.open_round(now) or ""
    week = f"{questions.season} {open_round}"
    if (deadline := questions.calendar.deadline(open_round)) and now < deadline:
        if ADVICE_LEAD < deadline - now <= REMINDER_LEAD:
            text = f"Gameweek {open_round} closes {_spelt(deadline)}. Vote for your captain."
            yield Message(
                "reminder", week, text, {"season": questions.season, "gameweek": open_round}
            )
        if open_round in given and deadline - now <= (ADVICE_LEAD if is_current else _LAST_CALL):
            yield _advice(given[open_round], deadline)
    for past in given.values():
        closed = questions.calendar.deadline(past.round)
        if closed and closed < now < closed + _RECAP_WITHIN:
            yield from _recap(store, questions, past)
    yield from _failed_runs(store)
    yield from _fetching_troubles(store, questions.season, now)


def _advice(given: GivenAdvice, deadline: datetime) -> Message:
    advice = given.advice
    vice = f", vice {_name(given, advice['vice'])}" if advice["vice"] else ""
    headline = (
        f"Gameweek {given.round}: captain {_name(given, advice['captain'])} ({advice['call']})"
        f"{vice}. The deadline is {_spelt(deadline)}."
    )
    text = "\n".join([headline, *advice["reasons"][:2]])
    details = {"season": given.season, "gameweek": given.round, "advice": advice}
    return Message("advice", f"{given.season} {given.round}", text, details)


def _recap(store: Store, questions: Questions, given: GivenAdvice) -> Iterator[Message]:
    subject = f"{given.season} {given.round}"
    if is_claimed(store, f"recap {subject}"):
        return
    season = read_season(store, questions.catalog, given.season, ("rounds", "points", "players"))
    points = dict(season.points.filter(round=given.round).select("option", "points").iter_rows())
    if not points:
        return
    captain = given.advice["captain"]
    scored = points.get(captain, 0)
    text = f"Gameweek {given.round}: our captain, {_name(given, captain)}, scored {scored:g}."
    if favourite := season.rounds.filter(round=given.round)["most_captained"].item():
        name = next(iter(season.players.filter(player=favourite)["name"]), favourite)
        text += f" The game's most captained, {name}, scored {points.get(favourite, 0):g}."
    details = {"season": given.season, "gameweek": given.round, "captain": captain}
    yield Message("recap", subject, text, details | {"points": scored})


def _failed_runs(store: Store) -> Iterator[Message]:
    """The scheduler's own. The cause may quote people's data, so the host has to look it up."""
    for run in reports.recent_runs(store, limit=_RUNS_LOOKED_AT):
        if run.state == State.FAILED and {"advice", "crowd"} <= set(run.goals):
            steps = reports.steps_of(store, run.id)
            stages = ", ".join(sorted({step.stage for step in steps if step.state in STOPPED}))
            text = f"Run {run.id} failed at {stages}. `smartcrowd status` says why."
            # Each ballot makes a new run, which would fail in the same way: once a day is enough.
            if stages:
                yield Message("failure", f"{run.submitted:%F} {stages}", text, {"run": run.id})


def _fetching_troubles(store: Store, season: str, now: datetime) -> Iterator[Message]:
    fetching = read_fetching(store)
    if (since := fetching.failing_since) and now - since > OUTAGE:
        text = f"Fetching has failed since {_spelt(since)}. {fetching.problem}"
        yield Message("failure", since.isoformat(), text)
    if notice := rollover_notice(store):
        yield Message("rollover", season, notice)


def _name(given: GivenAdvice, player: str) -> str:
    return str(next(one["name"] for one in given.advice["ranking"] if one["player"] == player))


def _spelt(instant: datetime) -> str:
    return f"{instant:%a %d %b %H:%M} UTC"
