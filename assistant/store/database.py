"""Connections to SQLite or PostgreSQL."""

import asyncio
import importlib.util
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import msgspec
from sqlalchemy import Connection, Table, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite

from tact.assistant.errors import TactError, UnavailableError
from tact.assistant.store.prepared import Prepared

LOCK_WAIT_S = 5
POOL_SIZE = 32
_LOCK = text("SELECT set_config('lock_timeout', '30s', true), pg_advisory_xact_lock(hashtextextended(:name, 0))")
_FLUSHED, _UNFLUSHED = (Prepared(text(f"PRAGMA synchronous = {level}")) for level in ("FULL", "NORMAL"))
_BEGIN = Prepared(text("BEGIN IMMEDIATE"))

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if not self.is_sqlite and not importlib.util.find_spec("psycopg"):
            raise TactError("PostgreSQL needs its driver: install Tact with the extra `postgres`.")
        self.file = Path(address.database) if self.is_sqlite and address.database else None
        self.engine = create_engine(
            address,
            pool_size=POOL_SIZE,
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,  # they hold what customers wrote, and errors are logged
            json_serializer=lambda value: msgspec.json.encode(value).decode(),
            json_deserializer=msgspec.json.decode,
        )
        # SQLite makes a second writer sleep and poll; threads that queue here are woken at once.
        self._writer = threading.Lock()
        self._held: ContextVar[Connection | None] = ContextVar("held", default=None)
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    def read(self) -> AbstractContextManager[Connection]:
        """A connection to use in a `with` block. It never waits for a writer."""
        held = self._held.get()
        return nullcontext(held) if held else self.engine.connect()

    @contextmanager
    def read_once(self) -> Iterator[Connection]:
        """Every `read` inside the block gets this one connection: taking one costs more than most queries do."""
        with self.read() as connection:
            token = self._held.set(connection)
            try:
                yield connection
            finally:
                self._held.reset(token)

    @contextmanager
    def write(self, *, flush: bool = True) -> Iterator[Connection]:
        """One transaction, committed on leaving the block. SQLite has one writer at a time, so keep it short.

        Without `flush` the commit does not wait for the disk: it outlasts a killed process, but not a power cut.
        """
        if not self.is_sqlite:
            with self.engine.begin() as connection:
                if not flush:
                    connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
                yield connection
            return
        if not self._writer.acquire(timeout=LOCK_WAIT_S):
            raise UnavailableError("The database is busy. Try again in a moment.")
        try:
            with self.engine.begin() as connection:
                (_FLUSHED if flush else _UNFLUSHED).execute(connection, {})
                _BEGIN.execute(connection, {})
                yield connection
        finally:
            self._writer.release()

    async def reading(self, read: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a quick read for the event loop. SQLite answers in less time than a hand-over to a thread takes."""
        return read(*args, **kwargs) if self.is_sqlite else await asyncio.to_thread(read, *args, **kwargs)

    @asynccontextmanager
    async def lock(self, name: str) -> AsyncIterator[None]:
        """Keeps out other replicas that ask for the same name. SQLite has no replicas."""
        if self.is_sqlite:
            yield
            return
        connection = await asyncio.to_thread(self.engine.connect)
        try:
            await asyncio.to_thread(connection.execute, _LOCK, {"name": name})
            yield
        finally:
            await asyncio.to_thread(connection.close)

    def close(self) -> None:
        self.engine.dispose()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _configure_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # `write` begins its own transactions
    connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_S * 1000}")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA secure_delete = ON")  # an erased customer must not linger in free pages
