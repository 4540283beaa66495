"""The participants who hold a personal link, and so may vote."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from unicodedata import category

import polars as pl
import sqlalchemy as sa

from smartcrowd.errors import InputError
from smartcrowd.store.cast_ballots import CAST_BALLOTS
from smartcrowd.store.database import METADATA, Instant, insert_missing
from smartcrowd.store.store import Store
from smartcrowd.store.tokens import hashed, new_token
from smartcrowd.tables.labels import read_ids

LONGEST_NAME = 100

MEMBERS = sa.Table(
    "members",
    METADATA,
    sa.Column("participant", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("joined", Instant, nullable=False),
    # The hash of their token. There is none while their link is revoked.
    sa.Column("token", sa.Text, unique=True),
)
_EVERYONE = sa.select(
    MEMBERS.c.participant, MEMBERS.c.name, MEMBERS.c.joined, MEMBERS.c.token.is_not(None)
)


@dataclass(frozen=True)
class Member:
    participant: str
    name: str
    joined: datetime
    #: Whether they hold a link that works.
    active: bool


def issue_link(store: Store, participant: str | None, name: str | None = None) -> tuple[str, str]:
    """The participant's id and their new token, which ends any earlier one.

    With no ``participant``, a newcomer is enrolled under a new id.
    """
    participant = participant or f"member-{secrets.token_hex(6)}"
    _check(participant, name)
    token = new_token()
    row = {"participant": participant, "name": participant, "joined": datetime.now(UTC)}
    changes = {"token": hashed(token)} | ({"name": name} if name else {})
    with store.engine.begin() as connection:
        insert_missing(connection, MEMBERS, [row])
        connection.execute(MEMBERS.update().filter_by(participant=participant).values(changes))
    return participant, token


def _check(participant: str, name: str | None) -> None:
    """One id that the ballots table refused would hold up everybody's ballots."""
    for text in filter(None, (participant, name)):
        if len(text) > LONGEST_NAME or any(category(one) in ("Cc", "Cs") for one in text):
            raise InputError(f"A name or an id is one line of {LONGEST_NAME} characters at most.")
    if participant != participant.strip() or read_ids(pl.Series([participant]))[0] != participant:
        raise InputError(f"{participant!r} is not how the tables would spell an id.")


def revoke_link(store: Store, participant: str) -> bool:
    """Whether there is such a member."""
    with store.engine.begin() as connection:
        revoking = MEMBERS.update().filter_by(participant=participant).values(token=None)
        return connection.execute(revoking).rowcount > 0


def member_with(store: Store, token: str) -> Member | None:
    with store.engine.connect() as connection:
        row = connection.execute(_EVERYONE.where(MEMBERS.c.token == hashed(token))).first()
    return Member(*row) if row else None


def list_members(store: Store, *, limit: int, offset: int = 0) -> list[Member]:
    """The newest first."""
    query = _EVERYONE.order_by(MEMBERS.c.joined.desc(), MEMBERS.c.participant)
    with store.engine.connect() as connection:
        return [Member(*row) for row in connection.execute(query.limit(limit).offset(offset))]


def erase_member(store: Store, participant: str) -> int:
    """Removes their link, their name and the ballots that they cast. Gives the rows removed."""
    with store.engine.begin() as connection:
        return sum(
            connection.execute(table.delete().filter_by(participant=participant)).rowcount
            for table in (CAST_BALLOTS, MEMBERS)
        )
