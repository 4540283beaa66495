"""Alembic's entry point. `smartcrowd.store.upgrade` supplies the connection and its lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
