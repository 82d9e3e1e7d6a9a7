"""A real catalogue takes the place of the demo shop, so that simulated customers never mix with real ones."""

import shutil
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection, delete

from tact.assistant.demo import is_demo
from tact.assistant.importing.directory import Directory
from tact.assistant.importing.source import Source
from tact.assistant.registry import models_folder
from tact.assistant.shop import Shop
from tact.assistant.store.bulk import Change
from tact.assistant.store.gateway_tables import api_keys
from tact.assistant.store.shop_tables import erasures
from tact.assistant.store.tables import metadata

A_CATALOGUE = 5  # new products; with fewer, someone is trying things out on the demo
NOTE = "These files take the place of the demo shop: its data, its models and whatever was added to it."
JOINED = (
    "This home holds the demo shop: the new rows stand among its invented ones, and will go when it is replaced."
    " For a shop of your own, set TACT_HOME to a new folder."
)


def replaces_demo(directory: Directory, sources: list[Source]) -> bool:
    """Whether the shop is the demo, and the files bring other products in place of most of its own."""
    if not is_demo(directory.shop):
        return False
    batches = [batch for source in sources if source.spec.name == "products" for batch in source.batches()]
    listed = {name for batch in batches if "name" in batch.columns for name in batch["id"].drop_nulls()}
    stored = set(directory.rows("products")["id"])
    return bool(stored) and len(listed - stored) >= A_CATALOGUE and len(listed & stored) <= len(stored) / 2


def empty_shop(like: Shop, scratch: ExitStack) -> Shop:
    """What to plan against, when nothing stored is to stay."""
    home = Path(scratch.enter_context(tempfile.TemporaryDirectory()))
    shop = Shop(like.settings.model_copy(update={"home": home, "database_url": None}))
    scratch.callback(shop.db.close)
    return shop


def in_place_of_demo(changes: dict[str, Change]) -> dict[str, Change]:
    emptied = {t.name: Change(t, [], [], 0) for t in metadata.tables.values() if t not in (api_keys, erasures)}
    return {name: replace(change, whole=True) for name, change in (emptied | changes).items()}


def revoke_customers_keys(connection: Connection) -> None:
    """A real customer may have the id of a simulated one."""
    connection.execute(delete(api_keys).where(api_keys.c.customer_id.is_not(None)))


def drop_models(shop: Shop) -> None:
    shutil.rmtree(models_folder(shop.home), ignore_errors=True)
