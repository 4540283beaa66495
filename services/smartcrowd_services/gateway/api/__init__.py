"""The JSON API. Importing a module here adds its operations."""

from smartcrowd_services.gateway.api import results, runs
from smartcrowd_services.gateway.api.spec import api

__all__ = ["api", "results", "runs"]
