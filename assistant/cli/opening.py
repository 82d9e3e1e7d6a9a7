"""Opens the shop for a command, and notices a home that was mistyped or left unset."""

from contextlib import closing
from typing import TYPE_CHECKING

from tact.assistant.errors import NotFoundError

if TYPE_CHECKING:
    from tact.assistant.settings import Settings
    from tact.assistant.shop import Shop


def existing_shop() -> "Shop":
    """For commands that an empty shop is no use to: a mistyped home must not become an empty shop."""
    from tact.assistant.settings import load_settings
    from tact.assistant.shop import DATABASE_FILE, Shop
    from tact.assistant.store.database import Database
    from tact.assistant.store.migrate import stored_revision

    settings = load_settings()
    if settings.database_url:
        with closing(Database(settings.database_url)) as database:
            exists = stored_revision(database) is not None
    else:
        exists = (settings.home / DATABASE_FILE).exists()
    if not exists:
        place = _place(settings)
        raise NotFoundError(f"There is no shop in {place}. Start one with `tact import PATH`, or try `tact chat`.")
    return Shop(settings)


def shop_to_serve() -> "Shop":
    """A shop may start empty and be filled over HTTP, so an empty one is only pointed out."""
    from sqlalchemy import select

    from tact.assistant.shop import open_shop
    from tact.assistant.store.shop_tables import products
    from tact.assistant.terminal import messages

    shop = open_shop()
    with shop.db.read() as connection:
        if connection.scalar(select(products.c.id).limit(1)) is None:
            messages.print(f"The shop in {_place(shop.settings)} has no products yet: `tact import PATH` loads them.")
    return shop


def _place(settings: "Settings") -> str:
    return "the database of TACT_DATABASE_URL" if settings.database_url else f"{settings.home} (TACT_HOME)"
