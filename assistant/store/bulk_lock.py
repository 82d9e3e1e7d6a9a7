"""One import or restore at a time, since each is planned against what is stored."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from tact.assistant.errors import UnavailableError
from tact.assistant.store.database import Database

WAIT_S = 20
_POSTGRES_LOCK = 0x62756C6B


@contextmanager
def bulk_lock(database: Database, home: Path, wait_s: float = WAIT_S) -> Iterator[None]:
    busy = UnavailableError("Another import or restore is running. Try again when it has finished.")
    if database.is_sqlite:
        try:
            held = FileLock(home / "import.lock").acquire(timeout=wait_s)
        except Timeout:
            raise busy from None
        with held:
            yield
        return
    with database.read() as connection:
        deadline = time.monotonic() + wait_s
        while not connection.scalar(select(func.pg_try_advisory_xact_lock(_POSTGRES_LOCK))):
            if time.monotonic() > deadline:
                raise busy
            time.sleep(0.05)
        yield
