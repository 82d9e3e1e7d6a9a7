"""Connections to SQLite or PostgreSQL."""

import asyncio
import importlib.util
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

import msgspec
from sqlalchemy import Connection, Table, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from tact.assistant.errors import TactError, UnavailableError
from tact.assistant.store.named_locks import named_lock
from tact.assistant.store.prepared import Prepared

LOCK_WAIT_S = 5
POOL_SIZE = 32
TURN_WAIT_S, RETRIES_A_SECOND = 60, 20
# Without these, a call to a host that has vanished waits a quarter of an hour. The URL can overrule each.
NETWORK_LIMITS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "30000",
}
_LEASE = (
    "set_config('idle_in_transaction_session_timeout', :lease, true), "
    f"set_config('lock_timeout', '{LOCK_WAIT_S}s', true)"
)
_TRY_LOCK = text(f"SELECT pg_try_advisory_xact_lock(hashtextextended(:name, 0)), {_LEASE}")
_LEASED, _LEASED_UNFLUSHED = (
    text(f"SELECT {_LEASE}{more}") for more in ("", ", set_config('synchronous_commit', 'off', true)")
)
_FLUSHED, _UNFLUSHED = (Prepared(text(f"PRAGMA synchronous = {level}")) for level in ("FULL", "NORMAL"))
_BEGIN = Prepared(text("BEGIN IMMEDIATE"))

P = ParamSpec("P")
T = TypeVar("T")


class _Lock(NamedTuple):
    connection: Connection
    lease: str


class Database:
    def __init__(self, url: str) -> None:
        try:
            address = make_url(url)
        except (ArgumentError, ValueError):  # whose words may hold part of the password
            raise TactError(
                "The database's URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME."
            ) from None
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if not self.is_sqlite and not importlib.util.find_spec("psycopg"):
            raise TactError("PostgreSQL needs its driver: install Tact with the extra `postgres`.")
        self.file = Path(address.database) if self.is_sqlite and address.database else None
        self._locks_file = self.file and self.file.with_name("turns.lock")
        self.engine = create_engine(
            address if self.is_sqlite else address.set(query={**NETWORK_LIMITS, **address.query}),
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
        self._lock: ContextVar[_Lock | None] = ContextVar("lock", default=None)
        self.is_suspect = False  # a write has failed, and nobody has looked into it since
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
        try:
            yield from self._sqlite_write(flush) if self.is_sqlite else self._postgres_write(flush)
        except Exception:
            self.is_suspect = True
            raise

    def _postgres_write(self, flush: bool) -> Iterator[Connection]:
        lock = self._lock.get()
        with self.engine.begin() as connection:
            if lock:
                connection.execute(_LEASED if flush else _LEASED_UNFLUSHED, {"lease": lock.lease})
            elif not flush:
                connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
            yield connection
            if lock:
                # Fails if the lock was lost, and else renews it, so that it outlasts this transaction's own lease.
                lock.connection.exec_driver_sql("SELECT 1")

    def _sqlite_write(self, flush: bool) -> Iterator[Connection]:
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
        if self.is_sqlite:
            return read(*args, **kwargs)
        try:
            async with asyncio.timeout(LOCK_WAIT_S):
                return await asyncio.to_thread(read, *args, **kwargs)
        except TimeoutError:
            raise UnavailableError("The database does not answer. Try again in a moment.") from None

    @asynccontextmanager
    async def lock(self, name: str, lease_s: float) -> AsyncIterator[bool]:
        """Keeps out other processes that ask for the same name, or gives False if one has it.

        On PostgreSQL, a holder that is silent for `lease_s` loses the lock. Its writes then fail, since what it read
        may be stale. Reads inside the block share the lock's connection.
        """
        if self._locks_file:
            with named_lock(self._locks_file, name) as is_ours:
                yield is_ours
            return
        lock = _Lock(await asyncio.to_thread(self.engine.connect), f"{lease_s}s")
        held, locked = self._held.set(lock.connection), self._lock.set(lock)
        try:
            yield await asyncio.to_thread(lock.connection.scalar, _TRY_LOCK, {"name": name, "lease": lock.lease})
        finally:
            self._held.reset(held)
            self._lock.reset(locked)
            await asyncio.to_thread(lock.connection.close)

    @asynccontextmanager
    async def turn_of(self, customer_id: str) -> AsyncIterator[None]:
        """Waits for the customer's lock. For a process that has no gateway to queue in."""
        for _ in range(TURN_WAIT_S * RETRIES_A_SECOND):
            async with self.lock(customer_id, lease_s=TURN_WAIT_S) as is_ours:
                if is_ours:
                    yield
                    return
            await asyncio.sleep(1 / RETRIES_A_SECOND)
        raise UnavailableError("The customer has a turn in progress, so nothing was done. Try again in a moment.")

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
