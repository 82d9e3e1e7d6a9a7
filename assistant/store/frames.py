"""Polars frames to and from the database, without SQLAlchemy's cost for each row."""

from collections.abc import Iterator
from contextlib import closing
from operator import itemgetter
from typing import Any

import polars as pl
from sqlalchemy import (
    JSON,
    Boolean,
    Connection,
    Date,
    Float,
    Integer,
    Numeric,
    Select,
    String,
    Table,
    cast,
    func,
    select,
)
from sqlalchemy.types import TypeEngine

from tact.assistant.store.schema import Instant

BATCH_ROWS = 50_000
INSTANT = pl.Datetime("us", "UTC")
_DTYPES: dict[Any, pl.DataType] = {
    Instant: INSTANT,
    Boolean: pl.Boolean(),
    Integer: pl.Int64(),
    Float: pl.Float64(),
    Numeric: pl.Float64(),
    Date: pl.Date(),
    String: pl.String(),
    JSON: pl.String(),
}


def dtype_of(kind: TypeEngine[Any]) -> pl.DataType:
    for base, dtype in _DTYPES.items():
        if isinstance(kind, base):
            return dtype
    raise TypeError(f"No Polars type for {kind!r}: give the expression a type with `type_coerce`")


def read_frame(connection: Connection, query: Select[*tuple[Any, ...]]) -> pl.DataFrame:
    """The query's rows. Instants become UTC datetimes, and JSON stays text."""
    return pl.concat(read_frames(connection, query), rechunk=True)


def read_frames(connection: Connection, query: Select[*tuple[Any, ...]]) -> Iterator[pl.DataFrame]:
    """The same in batches, of which there is at least one."""
    columns = query.selected_columns
    if any(isinstance(column.type, JSON) for column in columns):
        as_text = [cast(c, String).label(name) if isinstance(c.type, JSON) else c for name, c in columns.items()]
        query = query.with_only_columns(*as_text)
    with connection.execute(query, execution_options={"stream_results": True}) as result:
        schema = dict(zip(result.keys(), (dtype_of(column.type) for column in columns), strict=True))
        # The driver's own tuples: Polars converts whole columns far faster than SQLAlchemy converts values.
        while True:
            rows = result.cursor_strategy.fetchmany(result, result.cursor, BATCH_ROWS)
            yield _to_frame(rows, schema)
            if len(rows) < BATCH_ROWS:
                return


def count_rows(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0


def insert_frame(connection: Connection, table: Table, frame: pl.DataFrame) -> None:
    """Appends rows typed as `read_frame` types them."""
    target = f"{table.name} ({', '.join(_quoted(connection, frame))})"
    with closing(connection.connection.cursor()) as cursor:
        for batch in map(_plain, frame.iter_slices(BATCH_ROWS)):
            if connection.dialect.name == "sqlite":
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * frame.width)})", _tuples(batch))
            else:
                with cursor.copy(f"COPY {target} FROM STDIN (FORMAT csv)") as copy:
                    copy.write(batch.write_csv(include_header=False, quote_style="non_numeric"))


def delete_keys(connection: Connection, table: Table, keys: pl.DataFrame) -> None:
    """Deletes the rows that agree with some row of `keys` in all of its columns."""
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    matches = " AND ".join(f"{name} = {mark}" for name in _quoted(connection, keys))
    with closing(connection.connection.cursor()) as cursor:
        cursor.executemany(f"DELETE FROM {table.name} WHERE {matches}", list(_tuples(_plain(keys))))


def _quoted(connection: Connection, frame: pl.DataFrame) -> Iterator[str]:
    return map(connection.dialect.identifier_preparer.quote, frame.columns)


def _plain(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(pl.col(pl.Datetime).dt.epoch("us"), pl.col(pl.Date).cast(pl.String))


def _tuples(frame: pl.DataFrame) -> Any:
    return zip(*(column.to_list() for column in frame), strict=True)


def _to_frame(rows: Any, schema: dict[str, pl.DataType]) -> pl.DataFrame:
    if not rows:
        return pl.DataFrame(schema=schema)
    columns = (list(map(itemgetter(place), rows)) for place in range(len(schema)))  # `zip(*rows)` is slower
    return pl.DataFrame(list(map(_to_series, schema, columns, schema.values())))


def _to_series(name: str, values: list[Any], dtype: pl.DataType) -> pl.Series:
    if dtype in (INSTANT, pl.Boolean):
        return pl.Series(name, values, pl.Int64).cast(dtype)
    if dtype == pl.Date:  # SQLite gives text, and PostgreSQL dates
        return pl.Series(name, values).cast(pl.String).str.to_date("%Y-%m-%d")
    return pl.Series(name, values, dtype, strict=False)
