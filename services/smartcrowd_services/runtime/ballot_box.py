"""Ballots that members cast."""

from smartcrowd_services.runtime.home import Home


def count_ballots(home: Home) -> None:
    pass
