"""Fills an empty home with the demo shop, or finishes doing so."""

from datetime import date

from filelock import FileLock
from sqlalchemy import Connection, exists, select

from tact.assistant import clock
from tact.assistant.demo.mark import DEMO
from tact.assistant.errors import TactError
from tact.assistant.shop import Shop, get_property, set_property
from tact.assistant.store import shop_tables as tables
from tact.assistant.terminal import messages

STEP = "demo_step"
IMPORTING, TRAINING, DONE = "importing", "training", "done"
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


def needs_demo(shop: Shop) -> bool:
    """Whether the home is empty, or holds a demo shop whose loading was cut short."""
    with shop.db.read() as connection:
        return get_property(connection, STEP) != DONE if get_property(connection, DEMO) else _is_empty(connection)


def load_demo(shop: Shop) -> None:
    """Imports the demo shop and trains its models, leaving out the steps that an earlier call finished."""
    with FileLock(shop.home / "demo.lock"):
        import_demo(shop)
        if needs_demo(shop):
            from tact.assistant.training.pipeline import train

            train(shop)
            _advance(shop, DONE)


def import_demo(shop: Shop) -> None:
    today, step = _claim(shop)
    if step != IMPORTING:
        return
    from tact.assistant.demo.simulator import simulate
    from tact.assistant.importing import import_frames

    messages.print("Simulating the demo shop's customers")
    import_frames(shop, simulate(today))
    _advance(shop, TRAINING)


def _claim(shop: Shop) -> tuple[date, str | None]:
    """Marks the home as the demo's. The day is kept, so that an interrupted import is repeated row for row."""
    with shop.db.write() as connection:
        if day := get_property(connection, DEMO):
            return date.fromisoformat(day), get_property(connection, STEP)
        if not _is_empty(connection):
            raise TactError(f"{shop.home} already holds a shop. Set TACT_HOME to an empty folder for the demo.")
        today = clock.now().date()
        set_property(connection, DEMO, today.isoformat())
        set_property(connection, STEP, IMPORTING)
        return today, IMPORTING


def _is_empty(connection: Connection) -> bool:
    return not any(connection.scalar(select(exists().select_from(table))) for table in SHOP_TABLES)


def _advance(shop: Shop, step: str) -> None:
    with shop.db.write() as connection:
        set_property(connection, STEP, step)
