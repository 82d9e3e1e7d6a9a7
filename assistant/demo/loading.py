"""Fills an empty home with the demo shop, or finishes doing so."""

from datetime import date

from filelock import FileLock
from sqlalchemy import Connection, exists, select

from tact.assistant import clock
from tact.assistant.errors import TactError
from tact.assistant.shop import Shop, get_property, set_property
from tact.assistant.store import shop_tables as tables
from tact.assistant.terminal import messages

DEMO = "demo"  # holds the day on which the simulated history ends
IMPORTED, TRAINED = "demo_imported", "demo_trained"
SHOP_TABLES = (
    tables.products,
    tables.facts,
    tables.customers,
    tables.purchases,
    tables.deals,
    tables.insurance,
    tables.policies,
    tables.transcripts,
    tables.questions,
)


def is_demo(connection: Connection) -> bool:
    return get_property(connection, DEMO) is not None


def load_demo(shop: Shop) -> None:
    """Imports the demo shop and trains its models. Steps that an earlier call finished are skipped."""
    with FileLock(shop.home / "demo.lock"):
        import_demo(shop)
        if not _done(shop, TRAINED):
            from tact.assistant.training.run import train

            train(shop)
            _mark(shop, TRAINED)


def import_demo(shop: Shop) -> None:
    today = _claim(shop)
    if _done(shop, IMPORTED):
        return
    from tact.assistant.demo.simulator import simulate
    from tact.assistant.importing import import_frames

    with messages.status("Simulating the demo shop's customers"):
        frames = simulate(today)
    import_frames(shop, frames)
    _mark(shop, IMPORTED)


def _claim(shop: Shop) -> date:
    """Marks the home as the demo's. The day is kept, so that an interrupted import is repeated row for row."""
    with shop.db.write() as connection:
        if day := get_property(connection, DEMO):
            return date.fromisoformat(day)
        if any(connection.scalar(select(exists().select_from(table))) for table in SHOP_TABLES):
            raise TactError(f"{shop.home} already holds a shop. Set TACT_HOME to an empty folder for the demo.")
        today = clock.now().date()
        set_property(connection, DEMO, today.isoformat())
        return today


def _done(shop: Shop, step: str) -> bool:
    with shop.db.read() as connection:
        return get_property(connection, step) is not None


def _mark(shop: Shop, step: str) -> None:
    with shop.db.write() as connection:
        set_property(connection, step, clock.now().isoformat())
