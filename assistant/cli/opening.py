"""Opens a shop that must already be there."""

from contextlib import closing
from typing import TYPE_CHECKING

from tact.assistant.errors import NotFoundError

if TYPE_CHECKING:
    from tact.assistant.shop import Shop


def existing_shop() -> "Shop":
    """For commands that only read: a mistyped home must not become an empty shop."""
    from tact.assistant.settings import load_settings
    from tact.assistant.shop import DATABASE_FILE, Shop
    from tact.assistant.store.database import Database
    from tact.assistant.store.migrate import stored_revision

    settings = load_settings()
    if settings.database_url:
        with closing(Database(settings.database_url)) as database:
            place, exists = "the database of TACT_DATABASE_URL", stored_revision(database) is not None
    else:
        place, exists = f"{settings.home} (TACT_HOME)", (settings.home / DATABASE_FILE).exists()
    if not exists:
        raise NotFoundError(f"There is no shop in {place}. Start one with `tact import PATH`, or try `tact chat`.")
    return Shop(settings)
