"""Erased rows must leave SQLite's files too.

SQLite zeroes what it deletes, but its log keeps older pages, and a page that was once split can keep a stale copy of a
row in its unused space. So the log is emptied at once, and the database is rewritten. Turns wait while that happens:
a small database is rewritten at once, and a large one when the shop is quiet or not being served.
"""

import threading
import time
from contextlib import suppress

from sqlalchemy import Connection, delete

from tact.assistant.errors import UnavailableError
from tact.assistant.shop import Shop, get_property, set_property
from tact.assistant.store.bulk_lock import bulk_lock
from tact.assistant.store.database import LOCK_WAIT_S
from tact.assistant.store.shop_tables import properties

DUE = "scrub_due"  # a property, so that a restart does not forget
SMALL_BYTES = 32 << 20
REST_FACTOR = 10  # however many ask to be erased, rewriting takes a tenth of the time at most
QUIET_S_PER_BYTE = 1e-7  # a minute without a write, for 600 MB
LONGEST_WAIT_S = 24 * 3600
LOG_ATTEMPT_MS = 100  # emptying the log waits for readers, and writers wait for that
RETRY_S = 0.25


def mark_due(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        set_property(connection, DUE, str(time.time_ns()))


def cleaning_due(shop: Shop) -> str | None:
    with shop.db.read() as connection:
        return get_property(connection, DUE)


def scrub(shop: Shop, wait: bool = False) -> None:
    """Does what is due: before returning if that is quick, and otherwise in the background.

    A command has no background. With `wait` it does all that holds up no turn, and leaves the rest to the server.
    """
    if shop.db.file:
        shop.part(_Scrubber).run(wait)


class _Scrubber:
    def __init__(self, shop: Shop) -> None:
        assert shop.db.file
        self._shop, self._file = shop, shop.db.file
        self._log = self._file.with_name(f"{self._file.name}-wal")
        self._rested = 0.0
        self._rewritten: str | None = None  # the value of `DUE` for which each step was last taken
        self._emptied: str | None = None
        self._in_background = threading.Lock()

    def run(self, wait: bool) -> None:
        if wait:
            self._finish()
        elif not self._attempt(self._may_rewrite(quiet_s=0)) and self._in_background.acquire(blocking=False):
            threading.Thread(target=self._keep_trying, name="scrub", daemon=True).start()

    def _finish(self) -> None:
        self._shop.db.close()  # the log goes with the last connection, so one that stays is another program's
        rewrite = self._file.stat().st_size <= SMALL_BYTES or not self._log.exists()
        while not self._attempt(rewrite) and (rewrite or self._emptied != cleaning_due(self._shop)):
            time.sleep(RETRY_S)

    def _keep_trying(self) -> None:
        began = time.time()
        try:
            while self._log.exists():  # it goes when the shop is closed
                overdue = time.time() - began > LONGEST_WAIT_S
                if self._attempt(overdue or self._may_rewrite(time.time() - self._log.stat().st_mtime)):
                    return
                time.sleep(RETRY_S)
        finally:
            self._in_background.release()

    def _may_rewrite(self, quiet_s: float) -> bool:
        size = self._file.stat().st_size
        return time.monotonic() >= self._rested and (size <= SMALL_BYTES or quiet_s >= size * QUIET_S_PER_BYTE)

    def _attempt(self, rewrite: bool) -> bool:
        """Takes the steps that are possible now, and says whether nothing is left to do."""
        due = cleaning_due(self._shop)
        if due is None:
            return True
        if rewrite and due != self._rewritten:
            with suppress(UnavailableError):  # an import is running
                self._rewrite()
                self._rewritten, self._emptied = due, None
        if due != self._emptied and self._empty_log():
            self._emptied = due
        if due == self._rewritten == self._emptied:
            with self._shop.db.write() as connection:
                connection.execute(delete(properties).where(properties.c.name == DUE, properties.c.value == due))
            return self._attempt(rewrite=False)  # someone else may have been erased meanwhile
        return False

    def _rewrite(self) -> None:
        began = time.monotonic()
        try:
            # Not during an import, which copies tables by row number: this renumbers them.
            with bulk_lock(self._shop.db, self._shop.home, wait_s=0), self._shop.db.read() as connection:
                connection.exec_driver_sql("VACUUM")
        finally:
            self._rested = time.monotonic() + (time.monotonic() - began) * REST_FACTOR

    def _empty_log(self) -> bool:
        with self._shop.db.read() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOG_ATTEMPT_MS}")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_WAIT_S * 1000}")
