"""Brings a database to the schema that this version of Tact uses."""

from pathlib import Path

from sqlalchemy import inspect, text

from tact.assistant.errors import TactError
from tact.assistant.store.database import Database

SCRIPTS = Path(__file__).with_name("migrations")
# Scripts are named `<revision>_<subject>.py`, so a current database opens without the cost of importing Alembic.
REVISIONS = sorted(script.name.split("_")[0] for script in SCRIPTS.glob("versions/[0-9]*.py"))
POSTGRES_LOCK = 0x74616374


def migrate(database: Database) -> None:
    revision = stored_revision(database)
    if revision == REVISIONS[-1]:
        return
    if revision is not None and revision not in REVISIONS:
        raise TactError(f"The database was written by a newer Tact (schema {revision}). Upgrade Tact to open it.")

    from alembic import command
    from alembic.config import Config

    with database.write() as connection:
        if not database.is_sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": POSTGRES_LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        command.upgrade(config, "head")


def stored_revision(database: Database) -> str | None:
    with database.read() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.scalar(text("SELECT version_num FROM alembic_version"))
