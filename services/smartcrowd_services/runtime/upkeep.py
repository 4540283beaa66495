"""Keeps a home from growing for ever."""

import logging
import time
from dataclasses import asdict
from datetime import timedelta

from smartcrowd.events.cleaning import Removed, remove_unused
from smartcrowd_services.runtime.home import Home

_MARK = "cleaned"
_COMMANDS_CLEAN_EVERY = timedelta(days=1)

log = logging.getLogger(__name__)


def clean_up(home: Home) -> Removed:
    config = home.config
    removed = remove_unused(home.store, keep=config.keep, abandoned=config.broker_url is None)
    (config.home / _MARK).touch()
    log.info("cleaned up", extra=asdict(removed))
    return removed


def clean_up_if_due(home: Home) -> None:
    """For homes with no scheduler, where commands have to do it."""
    mark = home.config.home / _MARK
    if not mark.exists() or (
        time.time() - mark.stat().st_mtime > _COMMANDS_CLEAN_EVERY.total_seconds()
    ):
        clean_up(home)
