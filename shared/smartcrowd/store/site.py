"""What the host has set for the pages: a few named values."""

from typing import Literal

import sqlalchemy as sa

from smartcrowd.store.database import METADATA, insert_missing
from smartcrowd.store.store import Store
from smartcrowd.store.tokens import hashed, new_token

SITE = sa.Table(
    "site",
    METADATA,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

Token = Literal["host-token", "join-token"]
Name = Token | Literal["cookie-key", "options"]


def site_value(store: Store, name: Name) -> str | None:
    with store.engine.connect() as connection:
        value: str | None = connection.scalar(sa.select(SITE.c.value).filter_by(name=name))
    return value


def set_site_value(store: Store, name: Name, value: str | None) -> None:
    with store.engine.begin() as connection:
        connection.execute(SITE.delete().filter_by(name=name))
        insert_missing(connection, SITE, [{"name": name, "value": value}] if value else [])


def issue_token(store: Store, name: Token) -> str:
    """A new token, which ends the one before it. It cannot be read back."""
    token = new_token()
    set_site_value(store, name, hashed(token))
    return token


def cookie_key(store: Store) -> str:
    """The key that signs cookies, the same for every gateway on this database."""
    with store.engine.begin() as connection:
        insert_missing(connection, SITE, [{"name": "cookie-key", "value": new_token()}])
        return str(connection.scalar(sa.select(SITE.c.value).filter_by(name="cookie-key")))
