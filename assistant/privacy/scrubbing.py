"""Deleted rows must leave SQLite's files too. It zeroes them in the database, but its log keeps the older pages."""

import threading
import time

from tact.assistant.store.database import LOCK_WAIT_S, Database

ATTEMPT_MS = 100  # emptying the log waits for readers, and writers wait for that
RETRY_S = 0.5


def scrub(database: Database, wait: bool) -> None:
    if not database.is_sqlite or _empty_log(database):
        return
    if wait:
        _keep_trying(database)
    else:
        threading.Thread(target=_keep_trying, args=[database], name="scrub", daemon=True).start()


def _keep_trying(database: Database) -> None:
    while not _empty_log(database):
        time.sleep(RETRY_S)


def _empty_log(database: Database) -> bool:
    with database.read() as connection:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {ATTEMPT_MS}")
        try:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_WAIT_S * 1000}")
