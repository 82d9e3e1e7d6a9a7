"""One shop: its settings and its database. Most of the application takes a `Shop` as its first argument."""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection, bindparam, select

from tact.assistant.errors import TactError
from tact.assistant.settings import Settings, load_settings
from tact.assistant.store.database import Database, upsert
from tact.assistant.store.migrate import migrate
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import properties

DATABASE_FILE = "tact.db"
DEFAULT_CURRENCY = "USD"
_PROPERTY = Prepared(select(properties.c.value).where(properties.c.name == bindparam("name")))

T = TypeVar("T")


class Shop:
    def __init__(self, settings: Settings) -> None:
        """Opens the shop in `settings.home`, which is made, private to its owner, if it is not there."""
        self.settings = settings
        self.home = settings.home
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not settings.database_url and not (self.home / DATABASE_FILE).exists():
                (self.home / DATABASE_FILE).touch(mode=0o600)
        except OSError as error:
            raise TactError(f"Cannot use {self.home} as Tact's home: {error.strerror}") from error
        self.db = Database(settings.database_url or f"sqlite:///{self.home / DATABASE_FILE}")
        migrate(self.db)
        self._parts: dict[Callable[..., Any], Any] = {}

    def part(self, make: Callable[["Shop"], T]) -> T:
        """The one `make(shop)` of this shop, built on first use: a home for caches and clients."""
        if make not in self._parts:
            self._parts.setdefault(make, make(self))
        return self._parts[make]

    def currency(self, connection: Connection) -> str:
        return self.settings.currency or get_property(connection, "currency") or DEFAULT_CURRENCY


def open_shop() -> Shop:
    return Shop(load_settings())


def get_property(connection: Connection, name: str) -> str | None:
    return _PROPERTY.scalar(connection, {"name": name})


def set_property(connection: Connection, name: str, value: str) -> None:
    insert = upsert(connection, properties).values(name=name, value=value)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": value}))
