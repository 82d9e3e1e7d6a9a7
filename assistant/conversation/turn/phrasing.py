"""Puts prices, rows and lists into words, for one language and for the eye or the ear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import lru_cache

from babel.dates import format_date
from babel.numbers import format_currency

from tact.assistant.catalog import Catalog, Product
from tact.assistant.language.wording import has_wording, say
from tact.assistant.lists.editing import LOOSE_UNIT
from tact.assistant.lists.storage import Item

MOST_SPOKEN = 6
_COUNTRY = re.compile("[A-Z]+(?=[$£¥₩])")


@dataclass(frozen=True)
class Phrasing:
    catalog: Catalog
    language: str
    voice: bool
    time: datetime
    time_zone: tzinfo

    def __call__(self, wording: str, /, **values: object) -> str:
        spoken = self.voice and has_wording(f"{wording}_voice", self.language)
        return say(f"{wording}_voice" if spoken else wording, self.language, **values)

    def all_of(self, names: Sequence[str]) -> str:
        if self.voice and len(names) > MOST_SPOKEN:
            names = [*names[: MOST_SPOKEN - 1], self("and_more", count=len(names) - MOST_SPOKEN + 1)]
        return names[0] if len(names) == 1 else self("series", options=self("comma").join(names[:-1]), last=names[-1])

    def one_of(self, names: Sequence[str]) -> str:
        return names[0] if len(names) == 1 else self("either", options=self("comma").join(names[:-1]), last=names[-1])

    def money(self, amount: float) -> str:
        return self("money", **_money(amount, self.catalog.currency, self.language))

    def day(self, time: datetime) -> str:
        return format_date(time.astimezone(self.time_zone), "long", self.language)

    def price(self, product: Product, amount: float) -> str:
        return self.per(amount, LOOSE_UNIT) if product.sold_by == LOOSE_UNIT else self.money(amount)

    def per(self, amount: float, unit: str) -> str:
        return self("price_per_unit", price=self.money(amount), unit=self(f"unit_{unit}"))

    def with_price(self, product: Product) -> str:
        label, price = product.label(self.language), self.catalog.price(product, self.time)
        return self("priced", name=label, price=self.price(product, price.amount)) if price else label

    def name_of(self, item: Item) -> str:
        product = self.catalog.product(item.product_id) if item.product_id else None
        return product.label(self.language) if product else item.name

    def row(self, item: Item) -> str:
        name, quantity = self.name_of(item), f"{item.quantity:g}"
        if item.unit:
            return self("measured", quantity=quantity, unit=self(f"unit_{item.unit}"), name=name)
        return self("one" if self.voice and item.quantity == 1 else "counted", quantity=quantity, name=name)

    def rows(self, items: Sequence[Item]) -> str:
        return self.all_of([self.row(item) for item in items])


@lru_cache(maxsize=4096)
def _money(amount: float, currency: str, language: str) -> dict[str, str]:
    """A shop has one currency, so its sign needs no country before it: $1.90 and not US$1.90."""
    signed = _COUNTRY.sub("", format_currency(amount, currency, locale=language))
    return {"signed": signed, "named": format_currency(amount, currency, locale=language, format_type="name")}
