"""How the gateway is hosted. docs/gateway.md lists these settings."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from smartcrowd.errors import InputError
from smartcrowd_services.runtime.config import positive_number, variable

MIB = 2**20
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class Hosting:
    #: None takes the token whose hash is in the store.
    host_token: str | None = field(default=None, repr=False)
    #: Where people reach the pages. Links are made from it.
    public_url: str | None = None
    allowed_hosts: tuple[str, ...] = _LOOPBACK
    #: How many proxies stand in front, and so how much of X-Forwarded-For to believe.
    proxies: int = 0
    upload_bytes: int = 256 * MIB
    processes: int = 1

    @classmethod
    def from_environment(cls) -> Hosting:
        public_url = variable("PUBLIC_URL")
        named = (variable("ALLOWED_HOSTS") or "").replace(",", " ").split()
        return cls(
            host_token=variable("HOST_TOKEN"),
            public_url=public_url and public_url.rstrip("/"),
            allowed_hosts=(*_LOOPBACK, *named, *([_host_of(public_url)] if public_url else [])),
            proxies=0 if variable("PROXIES") == "0" else int(positive_number("PROXIES", 0)),
            upload_bytes=int(positive_number("UPLOAD_MIB", cls.upload_bytes / MIB) * MIB),
            processes=max(
                int(positive_number("GATEWAY_PROCESSES", min(os.cpu_count() or 1, 2))), 1
            ),
        )

    @property
    def https(self) -> bool:
        return (self.public_url or "").startswith("https:")


def _host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise InputError(
            f"SMARTCROWD_PUBLIC_URL should look like https://fpl.example, not {url!r}."
        )
    return parts.netloc
