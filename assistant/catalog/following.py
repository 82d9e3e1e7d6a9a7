"""A value computed from the database, which follows its changes without holding up the turns that read it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from sqlalchemy import Connection

from tact.assistant.shop import Shop, get_property

T = TypeVar("T")

# A small shop reloads within this time, so its very next turn sees a change. A large one answers from the old
# value until the new one is ready.
PATIENCE_S = 0.25


class Follower(Generic[T]):
    def __init__(self, shop: Shop, version: str, load: Callable[[Connection, T | None], T]) -> None:
        """`load` is given the value so far, and runs again whenever the shop's property `version` changes."""
        self._shop, self._property, self._load = shop, version, load
        self._lock = threading.Lock()
        self._loaded: tuple[str | None, T] | None = None
        self._loading: Future[T] | None = None

    def get(self) -> T:
        with self._shop.db.read() as connection:
            version = get_property(connection, self._property)
        with self._lock:
            loaded, loading = self._loaded, self._loading
            if loaded and (loaded[0] == version or loading):
                return loaded[1]
            if not loading:
                loading = self._loading = Future()
                threading.Thread(target=self._reload, args=(version, loading), daemon=True).start()
        if loaded and not wait([loading], PATIENCE_S).done:
            return loaded[1]
        return loading.result()

    def _reload(self, version: str | None, loading: Future[T]) -> None:
        try:
            with self._shop.db.read() as connection:
                value = self._load(connection, self._loaded[1] if self._loaded else None)
        except Exception as error:
            with self._lock:
                self._loading = None
            loading.set_exception(error)
        else:
            with self._lock:
                self._loaded, self._loading = (version, value), None
            loading.set_result(value)
