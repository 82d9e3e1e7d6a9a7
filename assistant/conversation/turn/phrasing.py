"""Puts prices, rows and lists into words, for one language and for the eye or the ear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import lru_cache

from babel.dates import format_date
from babel.numbers import format_currency

from tact.assistant.catalog import Catalog, Product
from tact.assistant.catalog.indexing.words import ends_in_plural
from tact.assistant.catalog.sizes import pieces_in, size_of
from tact.assistant.language.wording import has_wording, say
from tact.assistant.lists.editing import LOOSE_UNIT
from tact.assistant.lists.storage import ListItem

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

    def all_of(self, names: Sequence[str], unsaid: int = 0) -> str:
        """`unsaid` counts further ones. Nobody can follow a long series by ear, so that is cut short."""
        if self.voice and len(names) > MOST_SPOKEN:
            names, unsaid = names[: MOST_SPOKEN - 1], unsaid + len(names) - (MOST_SPOKEN - 1)
        return self._joined("series", [*names, self("and_more", count=unsaid)] if unsaid else names)

    def one_of(self, names: Sequence[str], *, more: bool) -> str:
        return self._joined("either", [*names, self("another_kind")] if more else names)

    def _joined(self, wording: str, names: Sequence[str]) -> str:
        *others, last = names
        return self(wording, options=self("comma").join(others), last=last) if others else last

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

    def name_of(self, item: ListItem) -> str:
        product = self.catalog.product(item.product_id)
        return product.label(self.language) if product else item.name

    def row(self, item: ListItem) -> str:
        if item.unit:
            wording, name = f"measured_{item.unit}", self.name_of(item)
        elif self.voice:
            wording, name = self._counted_aloud(item)
        else:
            wording, name = "counted", self.name_of(item)
        return self(wording, quantity=f"{item.quantity:g}", name=name)

    def _counted_aloud(self, item: ListItem) -> tuple[str, str]:
        """The wording and the name for it: "2 packs of 12 Eggs", "3 Lemons", "one Toaster"."""
        product, name = self.catalog.product(item.product_id), self.name_of(item)
        title = product.title(self.language) if product else name
        number = "one" if item.quantity == 1 else "several"
        if product and name != title and (pieces := pieces_in(product)):
            return f"{number}_packed", self("pieces", count=f"{pieces:g}", name=title)
        is_plural = ends_in_plural(title)
        is_measured = product and (size := size_of(product)) and size.dimension != "count"
        if is_measured and (is_plural or item.quantity != 1):
            return f"{number}_packed", name
        return f"{number}_plural" if is_plural else f"{number}_singular", name

    def rows(self, items: Sequence[ListItem]) -> str:
        return self.all_of([self.row(item) for item in items])


@lru_cache(maxsize=4096)
def _money(amount: float, currency: str, language: str) -> dict[str, str]:
    """A shop has one currency, so its sign needs no country before it: $1.90 and not US$1.90."""
    signed = _COUNTRY.sub("", format_currency(amount, currency, locale=language))
    return {"signed": signed, "named": format_currency(amount, currency, locale=language, format_type="name")}
