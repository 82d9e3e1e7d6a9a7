"""Applies many changes as one, without holding up the turns of a running server.

PostgreSQL does that by itself. SQLite has one writer, so a table with a large change is rebuilt as a spare table, in
short transactions. The last transaction, which also makes the small changes, swaps the two by renaming them.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import polars as pl
from sqlalchemy import ColumnElement, Connection, Table, delete, insert, literal_column, select, text, true

from tact.assistant.store.database import Database
from tact.assistant.store.frames import delete_keys, insert_frame
from tact.assistant.store.spares import existing_spares, spare_of
from tact.models.contract import Progress

LARGE_CHANGE = 50_000  # rows; fewer are written to the live table well within the time that a turn waits
STEP_ROWS = 20_000
PAUSE_SHARE = 0.25  # another process polls for SQLite's lock, so it gets in only if the lock stays free for a while


@dataclass(frozen=True)
class Change:
    table: Table
    stale: Iterable[pl.DataFrame]  # the values of some columns: every row that has them is deleted
    fresh: Iterable[pl.DataFrame]
    size: int  # rows in both
    whole: bool = False  # the fresh rows are all that the table is to hold


def apply_changes(
    database: Database, changes: list[Change], finish: Callable[[Connection], None], progress: Progress
) -> None:
    """Nothing shows until everything does. `finish` runs last, in the same transaction. Hold `bulk_lock`."""
    _drop_spares(database)  # those of a run that was killed
    rebuilt = [change for change in changes if database.is_sqlite and _is_large(database, change)]
    try:
        for change in rebuilt:
            _rebuild(database, change, progress)
        with database.write() as connection:
            for change in changes:
                if change in rebuilt:
                    _swap(connection, change.table)
                    continue
                if change.whole:
                    connection.execute(delete(change.table))
                for write, rows in _steps(change, progress):
                    write(connection, change.table, rows)
            finish(connection)
    finally:
        _drop_spares(database)


def _is_large(database: Database, change: Change) -> bool:
    if change.size > LARGE_CHANGE or not change.whole:
        return change.size > LARGE_CHANGE
    with database.read() as connection:
        return bool(connection.scalar(select(1).select_from(change.table).offset(LARGE_CHANGE).limit(1)))


def _steps(
    change: Change, progress: Progress
) -> Iterator[tuple[Callable[[Connection, Table, pl.DataFrame], None], pl.DataFrame]]:
    done = 0
    for write, frames in ((delete_keys, change.stale), (insert_frame, change.fresh)):
        for frame in frames:
            for rows in frame.iter_slices(STEP_ROWS):
                yield write, rows
                done += len(rows)
                progress(f"Storing {change.table.name}", done, change.size)


@contextmanager
def _short_write(database: Database) -> Iterator[Connection]:
    with database.write() as connection:
        began = time.monotonic()
        yield connection
        held = time.monotonic() - began
    time.sleep(held * PAUSE_SHARE)


def _rebuild(database: Database, change: Change, progress: Progress) -> None:
    spare = spare_of(change.table)
    with database.write() as connection:
        spare.create(connection)
    if not change.whole:
        for stretch in _stretches(database, change.table):
            with _short_write(database) as connection:
                connection.execute(insert(spare).from_select(spare.c.keys(), select(change.table).where(stretch)))
    for write, rows in _steps(change, progress):
        with _short_write(database) as connection:
            write(connection, spare, rows)


def _swap(connection: Connection, table: Table) -> None:
    spare = spare_of(table)
    for index in (*table.indexes, *spare.indexes):  # SQLite cannot rename an index
        index.drop(connection)
    for old, new in ((table.name, "swapping"), (spare.name, table.name), ("swapping", spare.name)):
        connection.execute(text(f"ALTER TABLE {old} RENAME TO {new}"))
    for index in table.indexes:
        index.create(connection)


def _drop_spares(database: Database) -> None:
    """A stretch at a time, since SQLite overwrites what it deletes."""
    with database.read() as connection:
        spares = list(existing_spares(connection).values())
    for spare in spares:
        for stretch in _stretches(database, spare):
            with _short_write(database) as connection:
                connection.execute(delete(spare).where(stretch))
        with database.write() as connection:
            spare.drop(connection)


def _stretches(database: Database, table: Table) -> Iterator[ColumnElement[bool]]:
    """Conditions that between them cover the table, in stored order, each with about `STEP_ROWS` rows."""
    has_rowid = table.dialect_options["sqlite"]["with_rowid"]
    place = literal_column("rowid") if has_rowid else table.primary_key.columns[0]
    rest: ColumnElement[bool] = true()
    while True:
        with database.read() as connection:
            last = connection.scalar(
                select(place).select_from(table).where(rest).order_by(place).offset(STEP_ROWS).limit(1)
            )
        if last is None:
            yield rest
            return
        yield rest & (place <= last)
        rest = place > last
