"""Clean-up."""

from smartcrowd_services.runtime.home import Home


def clean_up(home: Home) -> None:
    pass
