"""Posts messages to the host's webhook: each at most once, and none that can ping anyone."""

import logging
import re
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import urlsplit

from smartcrowd.errors import InputError
from smartcrowd.store.once import claim, give_back
from smartcrowd.store.store import Store
from smartcrowd_services.http_client import HttpClient, ServiceError, was_not_acted_on
from smartcrowd_services.runtime.config import variable

_FORMAT_BY_HOST = {"discord.com": "discord", "discordapp.com": "discord", "slack.com": "slack"}
_DISCORD_LIMIT = 2000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Message:
    event: str
    #: What it is about. No two messages are sent with the same event and subject.
    subject: str
    text: str
    details: dict[str, Any] = field(default_factory=dict)


def send_once(store: Store, url: str, message: Message) -> None:
    """If the webhook certainly did not get it, the next call tries again."""
    key, body = f"{message.event} {message.subject}", body_of(message, _format_of(url))
    if not claim(store, key):
        return
    try:
        # The scheduler's other duties wait meanwhile.
        with HttpClient("The webhook", timeout=5, attempts=1) as client:
            client.post_json(url, body)
    except (ServiceError, InputError) as error:
        if isinstance(error, InputError) or was_not_acted_on(error):
            give_back(store, key)
        log.warning(str(error), extra={"webhook": message.event})


def body_of(message: Message, form: str) -> dict[str, Any]:
    match form:
        case "discord":
            text = re.sub(r"[\\*_~`|\[\]<>]", r"\\\g<0>", message.text)
            return {"content": text[:_DISCORD_LIMIT], "allowed_mentions": {"parse": []}}
        case "slack":
            # Slack's mentions are written in angle brackets.
            return {"text": escape(message.text, quote=False), "mrkdwn": False, "link_names": False}
        case "json":
            return {"event": message.event, "text": message.text, **message.details}
    raise InputError(f"SMARTCROWD_WEBHOOK_FORMAT must be discord, slack or json, not {form!r}.")


def _format_of(url: str) -> str:
    domain = ".".join((urlsplit(url).hostname or "").split(".")[-2:])
    return (variable("WEBHOOK_FORMAT") or _FORMAT_BY_HOST.get(domain, "json")).lower()
