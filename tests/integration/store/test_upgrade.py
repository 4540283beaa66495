import pkgutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib import import_module

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

import smartcrowd.store
from smartcrowd.errors import InputError
from smartcrowd.store.catalog import PARTS, read_catalog
from smartcrowd.store.database import METADATA, connect
from smartcrowd.store.store import open_store
from smartcrowd.store.upgrade import MIGRATIONS


def dump(engine):
    found = sa.MetaData()
    found.reflect(engine)
    with engine.connect() as connection:
        return {name: connection.execute(t.select()).all() for name, t in found.tables.items()}


def test_the_migrations_make_the_tables_that_the_code_declares(store):
    import_module("smartcrowd.events.tables")
    for module in pkgutil.iter_modules(smartcrowd.store.__path__, "smartcrowd.store."):
        import_module(module.name)
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_the_first_format_is_upgraded_with_its_data(tmp_path, database_url):
    engine = connect(database_url or f"sqlite:///{tmp_path}/smartcrowd.db")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        connection.execute(
            PARTS.insert().values(table="picks", bucket="", number=0, digest="a", rows=7)
        )
    engine.dispose()
    with closing(open_store(tmp_path, database_url)) as store:
        assert read_catalog(store).rows() == {"picks": 7}
        assert "outcomes" in dump(store.engine)


def test_several_processes_can_open_a_new_home_at_once(site, database_url):
    site.set(DATABASE_URL=database_url or "")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: site.run("migrate").stdout, range(4)))
    assert all("up to date" in answer for answer in answers)


def test_a_store_from_a_newer_release_is_refused_untouched(store, database_url):
    with store.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = dump(store.engine)
    store.close()
    files = {path: path.read_bytes() for path in store.home.glob("*.db")}
    with pytest.raises(InputError, match="format 9999, from a newer release"):
        open_store(store.home, database_url)
    assert {path: path.read_bytes() for path in store.home.glob("*.db")} == files
    assert dump(store.engine) == before


def test_a_new_home_is_private(store):
    assert store.home.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("url", "message"), [("nonsense", "should look like"), ("mysql://host/db", "not mysql")]
)
def test_a_wrong_database_url_is_refused(url, message):
    with pytest.raises(InputError, match=message):
        connect(url)
