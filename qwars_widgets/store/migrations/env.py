"""Alembic runs this script. The caller owns the connection and its transaction."""

from alembic import context
from sqlalchemy import Connection, inspect

from qwars_widgets.store.migrations import VERSION_TABLE


def _key_items_by_hash(connection: Connection) -> None:
    """PostgreSQL can't index more than 2,704 bytes, and an item's id may be any text."""
    schema = inspect(connection)
    for table in ("results", "answers"):
        if schema.has_table(table) and (key := schema.get_pk_constraint(table)["name"]):
            connection.exec_driver_sql(
                f'ALTER TABLE {table} DROP CONSTRAINT "{key}";'
                f"CREATE UNIQUE INDEX {table}_by_hash ON {table} (student, md5(item))"
            )


connection = context.config.attributes["connection"]
context.configure(connection=connection, version_table=VERSION_TABLE)
context.run_migrations()
if connection.dialect.name == "postgresql":
    _key_items_by_hash(connection)
