"""Statements that every turn runs. SQLAlchemy compiles each once; after that it goes straight to the driver.

A turn runs some twenty, and `Connection.execute` spends several times longer on each than SQLite does.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, Select
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, Any]


class Prepared:
    """Its methods stand for those of `Connection`. Writes belong inside `Database.write`. `IN` lists do not work."""

    def __init__(self, statement: ClauseElement | Callable[[Connection], ClauseElement]) -> None:
        """A function builds a statement that differs between databases."""
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def all(self, connection: Connection, values: Values) -> list[Any]:
        """The rows, as named tuples."""
        dialect = connection.dialect
        key = (dialect.name, *values)
        if (compiled := self._compiled.get(key)) is None:
            statement = self._statement if isinstance(self._statement, ClauseElement) else self._statement(connection)
            compiled = self._compiled[key] = _Compiled(statement, dialect, list(values))
        try:
            return compiled.run(connection.connection.cursor(), values)
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError.instance(compiled.sql, None, error, dialect.loaded_dbapi.Error, dialect=dialect) from error

    def first(self, connection: Connection, values: Values) -> Any:
        return next(iter(self.all(connection, values)), None)

    def scalars(self, connection: Connection, values: Values) -> list[Any]:
        return [row[0] for row in self.all(connection, values)]

    def scalar(self, connection: Connection, values: Values) -> Any:
        return next(iter(self.scalars(connection, values)), None)

    def execute(self, connection: Connection, *rows: Values) -> None:
        for values in rows:
            self.all(connection, values)


class _Compiled:
    def __init__(self, statement: Any, dialect: Dialect, names: list[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=names)
        self.sql: str = compiled.string
        self._dialect = dialect
        self._order: list[str] | None = compiled.positiontup
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._constants = {name: bind.effective_value for name, bind in binds.items() if not bind.required}
        writers = {name: bind.type.dialect_impl(dialect).bind_processor(dialect) for name, bind in binds.items()}
        self._writers = [(name, write) for name, write in writers.items() if write]
        self._columns = statement.exported_columns if isinstance(statement, Select) else None
        self._readers: list[tuple[int, Callable[[Any], Any]]] | None = None
        fields = self._columns.keys() if self._columns else ()
        self._row: Any = namedtuple("_row", fields, rename=True)  # type: ignore[misc]

    def run(self, cursor: Any, values: Values) -> list[Any]:
        bound = {**self._constants, **values}
        for name, write in self._writers:
            bound[name] = write(bound[name])
        cursor.execute(self.sql, bound if self._order is None else [bound[name] for name in self._order])
        if self._columns is None:
            return []
        if self._readers is None:  # PostgreSQL's depend on the types that it reports
            readers = (
                column.type.dialect_impl(self._dialect).result_processor(self._dialect, described[1])
                for column, described in zip(self._columns, cursor.description, strict=True)
            )
            self._readers = [(place, read) for place, read in enumerate(readers) if read]
        return list(map(self._row._make, map(self._read, cursor.fetchall()) if self._readers else cursor.fetchall()))

    def _read(self, stored: tuple[Any, ...]) -> list[Any]:
        row = list(stored)
        for place, read in self._readers or ():
            row[place] = read(row[place])
        return row
