"""A backup is a zip file: the database as SQLite, whichever the shop uses, with the settings and the trained models."""

import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import polars as pl
from sqlalchemy import Connection, Table, func, select, text
from sqlalchemy.exc import DatabaseError

from tact.assistant.errors import TactError
from tact.assistant.privacy.erasures import Erased
from tact.assistant.privacy.scrubbing import mark_due
from tact.assistant.registry import models_folder
from tact.assistant.settings import SETTINGS_FILE
from tact.assistant.shop import DATABASE_FILE, Shop
from tact.assistant.store.bulk import Change, apply_changes
from tact.assistant.store.bulk_lock import bulk_lock
from tact.assistant.store.database import Database, upsert
from tact.assistant.store.frames import count_rows, insert_frame, read_frames
from tact.assistant.store.gateway_tables import alexa_links, alexa_requests, api_keys, passes
from tact.assistant.store.migrate import migrate, stored_revision
from tact.assistant.store.offer_tables import quiet_customers
from tact.assistant.store.shop_tables import erasures, products
from tact.assistant.store.tables import metadata
from tact.assistant.versions import mark_catalogue, mark_purchases
from tact.models.contract import Progress, silent

REGISTRY = "registry.json"
ADDED_TO = (erasures, quiet_customers)  # a restore takes no row from these
ACCESS = (api_keys, passes, alexa_links, alexa_requests)
_DATABASE_URL = re.compile(rb"(?im)^[ \t]*[\"']?database_url\b.*\n?")


def back_up(shop: Shop, file: Path) -> None:
    if file.exists():
        raise TactError(f"{file} exists already. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            snapshot, draft = Path(scratch, DATABASE_FILE), Path(scratch, "backup.zip")
            _snapshot(shop.db, snapshot)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(snapshot, DATABASE_FILE)
                if settings := _portable_settings(shop.home):
                    archive.writestr(SETTINGS_FILE, settings)
                for path in sorted(models_folder(shop.home).rglob("*")):
                    if path.is_file() and path.suffix != ".lock":
                        archive.write(path, path.relative_to(shop.home))
            draft.replace(file)
    except OSError as error:
        raise TactError(f"Cannot write {file}: {error.strerror}.") from error


def restore(shop: Shop, file: Path, progress: Progress = silent) -> None:
    """Erasures, opt-outs and who has access are not taken back in time. Settings and keys go only to a new home."""
    with bulk_lock(shop.db, shop.home), _unpacked(file) as (folder, saved):
        with shop.db.read() as live, saved.read() as old:
            erased = Erased(live)
            in_use = count_rows(live, api_keys) or count_rows(live, products)
            kept = [*ADDED_TO, *(ACCESS if in_use else ())]
            changes = [
                Change(table, [], _rows(saved, table, erased), count_rows(old, table), whole=True)
                for table in metadata.tables.values()
                if table not in kept
            ]

        def finish(connection: Connection) -> None:
            erased.require_current(connection)
            for table in ADDED_TO:
                _add_missing(connection, table, _rows(saved, table, erased))
            if count_rows(connection, erasures):  # the backup's properties know nothing of cleaning that is due
                mark_due(connection)
            _continue_numbering(connection)
            mark_catalogue(connection)
            mark_purchases(connection)

        apply_changes(shop.db, changes, finish, progress)
        _restore_models(models_folder(folder), models_folder(shop.home))
        if (settings := _portable_settings(folder)) and not (shop.home / SETTINGS_FILE).exists():
            (shop.home / SETTINGS_FILE).write_bytes(settings)


def _portable_settings(home: Path) -> bytes:
    """Without the database's URL: it may hold a password, and would send a restored home to the old database."""
    file = home / SETTINGS_FILE
    return _DATABASE_URL.sub(b"", file.read_bytes()) if file.exists() else b""


def _snapshot(database: Database, file: Path) -> None:
    """Every table as of one instant. Writers do not wait."""
    if database.is_sqlite:
        with database.read() as connection:
            connection.execute(text("VACUUM INTO :file"), {"file": str(file)})
        return
    with closing(Database(f"sqlite:///{file}")) as copy, database.read() as live:
        migrate(copy)
        live.execution_options(isolation_level="REPEATABLE READ")
        with copy.write() as connection:
            for table in metadata.tables.values():
                for rows in read_frames(live, select(table)):
                    insert_frame(connection, table, rows)


@contextmanager
def _unpacked(file: Path) -> Iterator[tuple[Path, Database]]:
    """Outside the home, because it may hold customers who have since been erased."""
    with tempfile.TemporaryDirectory() as scratch, closing(Database(f"sqlite:///{scratch}/{DATABASE_FILE}")) as saved:
        try:
            with zipfile.ZipFile(file) as archive:
                archive.getinfo(DATABASE_FILE)
                if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(scratch).free:
                    raise TactError(f"There is no room in {tempfile.gettempdir()} to unpack {file}. Set TMPDIR.")
                archive.extractall(scratch)
            if stored_revision(saved) is None:
                raise KeyError(DATABASE_FILE)
            migrate(saved)
        except OSError as error:
            raise TactError(f"Cannot read {file}: {error.strerror}.") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, DatabaseError, sqlite3.DatabaseError) as error:
            raise TactError(f"{file} is not a backup made by `tact backup`, or it is damaged.") from error
        yield Path(scratch), saved


def _rows(saved: Database, table: Table, erased: Erased) -> Iterator[pl.DataFrame]:
    with saved.read() as connection:
        for rows in read_frames(connection, select(table)):
            yield rows.filter(~erased.among(table.name, rows))


def _add_missing(connection: Connection, table: Table, frames: Iterator[pl.DataFrame]) -> None:
    for rows in frames:
        if len(rows):
            connection.execute(upsert(connection, table).on_conflict_do_nothing(), rows.to_dicts())


def _continue_numbering(connection: Connection) -> None:
    """PostgreSQL's counters know nothing of rows that came with their numbers."""
    for table in metadata.tables.values():
        if connection.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            counter = func.pg_get_serial_sequence(table.name, serial.name)
            connection.execute(select(func.setval(counter, func.max(serial))))


def _restore_models(saved: Path, live: Path) -> None:
    """Each version's folder is whole before the registry names it, so a running worker never meets half a model."""
    live.mkdir(exist_ok=True)
    if not (saved / REGISTRY).exists():
        (live / REGISTRY).unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=live) as scratch:
        for source in sorted(saved.glob("*"), key=lambda path: path.name == REGISTRY):
            draft, target = Path(shutil.move(source, scratch)), live / source.name
            if target.is_dir():
                target.rename(Path(scratch, f"{source.name}.old"))
            draft.replace(target)
