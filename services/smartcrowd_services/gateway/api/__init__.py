"""The JSON API. Importing a module here adds its operations."""

from smartcrowd_services.gateway.api import advice, community, crowd, results, runs
from smartcrowd_services.gateway.api.spec import api

__all__ = ["advice", "api", "community", "crowd", "results", "runs"]
