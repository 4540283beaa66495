"""What the ingestion worker does."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from smartcrowd.events.jobs import ingestion as jobs
from smartcrowd.store.store import Store
from smartcrowd_services.ingestion.survey import survey
from smartcrowd_services.runtime.execution import Handlers


def _lazily(name: str) -> Callable[[Any, Store], object]:
    """Every question begins with a survey, which should not wait for httpx or the file readers."""
    return lambda job, store: resolve_name(f"{__package__}.{name}")(job, store)


HANDLERS: Handlers = {
    jobs.Survey: survey,
    jobs.ImportFiles: _lazily("erasing:import_unless_forgotten"),
    jobs.Forget: _lazily("erasing:forget"),
    jobs.SuggestLinks: _lazily("linking:suggest_links"),
    jobs.LinkHandles: _lazily("linking:link_handles"),
    jobs.StartFollowing: _lazily("live.starting:start_following"),
    jobs.Fetch: _lazily("live.turns:fetch"),
    jobs.FetchGame: _lazily("live.turns:fetch_game"),
    jobs.LookUpTeam: _lazily("live.squads:look_up_team"),
}
