"""When to look at the live sources. It follows the deadlines, whatever day they fall on."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from smartcrowd.fpl.live.game import Game

#: How long before a deadline the reminder and the advice go out.
REMINDER_LEAD = timedelta(hours=24)
ADVICE_LEAD = timedelta(hours=3)

#: FPL's own caches would repeat a reply that is younger than this.
FRESH = timedelta(minutes=5)
#: Between deadlines: as a rule, while points await confirmation, and while picks are late.
QUIET = timedelta(hours=6)
AWAITING_POINTS = timedelta(hours=1)
AWAITING_PICKS = timedelta(minutes=10)

#: The last look before a deadline leaves time to act.
_AROUND_A_DEADLINE = (
    -ADVICE_LEAD,
    -timedelta(hours=1),
    -timedelta(minutes=15),
    AWAITING_PICKS,
)
_EPOCH = datetime.fromtimestamp(0, UTC)


def looks_around(
    now: datetime, deadlines: Iterable[datetime], every: timedelta = QUIET
) -> tuple[datetime, datetime]:
    """The last time to look that has come, and the next. What is older than the first is stale."""
    regular = now - (now - _EPOCH) % every
    special = [deadline + lead for deadline in deadlines for lead in _AROUND_A_DEADLINE]
    times = [regular, regular + every, *special]
    return max(time for time in times if time <= now), min(time for time in times if time > now)


def looks_at_game(now: datetime, game: Game) -> tuple[datetime, datetime]:
    """`looks_around`, more often while something is expected."""
    every = QUIET
    if game.is_overdue(now):
        every = AWAITING_PICKS
    elif game.closed and game.closed[-1] not in game.final:
        every = AWAITING_POINTS
    return looks_around(now, filter(None, [game.next_deadline]), every)


def next_attempt(now: datetime, failing_since: datetime) -> datetime:
    """Each pause is as long as the outage so far, within bounds."""
    return now + min(max(now - failing_since, FRESH), QUIET)
