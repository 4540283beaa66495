"""The pages. Importing a module here adds its routes."""

from smartcrowd_services.gateway.pages import ballot, crowd, members, record, runs, week, wording
from smartcrowd_services.gateway.pages.frame import pages

__all__ = ["ballot", "crowd", "members", "pages", "record", "runs", "week", "wording"]
