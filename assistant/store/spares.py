"""The copy of a table that a large import builds in SQLite before it takes the table's place."""

from functools import cache

from sqlalchemy import Connection, MetaData, Table, inspect

from tact.assistant.store.tables import metadata

SUFFIX = "_spare"


@cache
def spare_of(table: Table) -> Table:
    spare = table.to_metadata(MetaData(naming_convention=metadata.naming_convention), name=table.name + SUFFIX)
    for index in spare.indexes:
        index.name = f"{index.name}{SUFFIX}"  # type: ignore[assignment]
    return spare


def existing_spares(connection: Connection) -> dict[Table, Table]:
    """Each table that has a spare, with the spare."""
    names = set(inspect(connection).get_table_names()) if connection.dialect.name == "sqlite" else set()
    return {table: spare_of(table) for table in metadata.tables.values() if table.name + SUFFIX in names}
