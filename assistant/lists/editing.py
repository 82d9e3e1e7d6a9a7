"""One customer's list while a turn works on it."""

import math
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from tact.assistant.catalog import Product, name_key
from tact.assistant.catalog.sizes import BULK_UNITS, size_of
from tact.assistant.language.amounts import Amount
from tact.assistant.lists.storage import ListItem

MOST_ITEMS = 200
MOST_OF_ONE = 999
LOOSE_UNIT = "kg"
FEWEST_PIECES = 6  # "two eggs" are two boxes, but "six eggs" are eggs


class Change(Struct, frozen=True, array_like=True):
    before: ListItem | None
    after: ListItem | None


class ShoppingList:
    """It has one row for each product or note."""

    def __init__(self, items: Iterable[ListItem]) -> None:
        self._items = {_key(item): item for item in items}
        self._original = dict(self._items)

    def __iter__(self) -> Iterator[ListItem]:
        return iter(list(self._items.values()))

    def __len__(self) -> int:
        return len(self._items)

    def row_of(self, item: ListItem) -> ListItem | None:
        return self._items.get(_key(item))

    def find(self, product_ids: Collection[str], name: str | None) -> list[ListItem]:
        """Rows of those products; else the note of that name; else rows whose names hold all of its words."""
        if rows := [item for item in self if item.product_id in product_ids]:
            return rows
        words = name_key(name or "")
        if not words:
            return []
        rows = [item for item in self if set(words) <= set(name_key(item.name))]
        exact = [item for item in rows if name_key(item.name) == words]
        return exact or [item for item in rows if name_key(item.name)[-1] == words[-1]]

    def put(self, item: ListItem) -> None:
        self._items[_key(item)] = item

    def remove(self, item: ListItem) -> None:
        self._items.pop(_key(item), None)

    def changes(self) -> list[Change]:
        pairs = [Change(self._original.get(key), self._items.get(key)) for key in self._original | self._items]
        return [change for change in pairs if change.before != change.after]

    def reverse(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if change.before:
                self.put(change.before)
            elif change.after:
                self.remove(change.after)


def _key(item: ListItem) -> str | tuple[str, ...]:
    return item.product_id or tuple(name_key(item.name)) or (item.name,)


def note_for(name: str, amount: Amount) -> ListItem:
    if amount.measure is not None:
        return ListItem(None, name, _tidy(amount.measure * (amount.count or 1)), amount.unit)
    return ListItem(None, name, 1 if amount.count is None else _tidy(amount.count))


def item_for(product: Product, amount: Amount) -> ListItem:
    """Loose goods go by weight, and others by the pack: a dozen eggs are one box of twelve."""
    if product.sold_by == LOOSE_UNIT:
        loose = note_for(product.name, amount or Amount(measure=1, unit=LOOSE_UNIT))
        return ListItem(product.id, product.name, loose.quantity, loose.unit)
    count = 1 if amount.count is None else amount.count
    if amount.measure is not None:
        packs = packs_in(product, amount)
        if packs is None:
            return ListItem(product.id, product.name, _tidy(count * amount.measure), amount.unit)
        count *= max(1, round(packs))
    elif (size := size_of(product)) and size.dimension == "count" and not amount.packs:
        is_of_pieces = count >= max(FEWEST_PIECES, size.amount / 2) and size.amount > 0
        count /= size.amount if is_of_pieces else 1
    return ListItem(product.id, product.name, math.ceil(count))


def packs_in(product: Product, amount: Amount) -> float | None:
    """How many of the product's packs make up a weight or volume, if its size is of that kind."""
    size = size_of(product)
    if amount.measure is None or not (size and size.amount) or BULK_UNITS.get(size.dimension) != amount.unit:
        return None
    return _tidy(amount.measure * 1000 / size.amount)


def _tidy(quantity: float) -> float:
    return round(quantity, 3)
