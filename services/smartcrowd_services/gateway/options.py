"""What the host chooses to show. Each default is the one that shows least."""

from pydantic import BaseModel, ConfigDict, Field

from smartcrowd.store.site import set_site_value
from smartcrowd.store.store import Store


class SiteOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    publish_hours: float = Field(
        default=0,
        ge=0,
        le=1000,
        description="From this many hours before the deadline, everyone sees the week's ballots.",
    )
    show_people: bool = Field(default=False, description="Visitors see names, posts and types.")
    live_fetching: bool = Field(default=False, description="Visitors may look up a team on FPL.")

    def save(self, store: Store) -> None:
        set_site_value(store, "options", self.model_dump_json())
