"""Things that must happen once, however many schedulers there are."""

import sqlalchemy as sa

from smartcrowd.store.database import METADATA
from smartcrowd.store.store import Store

DONE_ONCE = sa.Table("done_once", METADATA, sa.Column("key", sa.Text, primary_key=True))


def is_claimed(store: Store, key: str) -> bool:
    with store.engine.connect() as connection:
        return connection.execute(DONE_ONCE.select().filter_by(key=key)).first() is not None


def claim(store: Store, key: str) -> bool:
    """Of all callers with one key, only the first is told yes."""
    try:
        with store.engine.begin() as connection:
            connection.execute(DONE_ONCE.insert().values(key=key))
    except sa.exc.IntegrityError:
        return False
    return True


def give_back(store: Store, key: str) -> None:
    with store.engine.begin() as connection:
        connection.execute(DONE_ONCE.delete().filter_by(key=key))
