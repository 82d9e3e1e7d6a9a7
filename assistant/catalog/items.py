"""What a shop sells. Descriptions and facts stay in the database until a question needs them."""

import re
from datetime import datetime

from msgspec import Struct, field

from tact.assistant.language.lexicon import load


class Item(Struct, frozen=True, gc=False):
    id: str
    name: str
    name_zh: str | None = None
    aliases: str | None = None  # split by |

    @property
    def names(self) -> list[str]:
        return [name for name in (self.name, self.name_zh, *(self.aliases or "").split("|")) if name]

    def title(self, language: str) -> str:
        """The name in that language, if the shop gave one."""
        return getattr(self, f"name_{language}", None) or self.name

    def label(self, language: str) -> str:
        """What a reply calls it."""
        return self.title(language)


class Product(Item, frozen=True, gc=False):
    category: str | None = None
    parent_category: str | None = None
    size: str | None = None
    sold_by: str = "item"
    price: float | None = None
    cost: float | None = None
    stock: float | None = None
    in_stock: bool | None = None  # true where the shop says so and gives no count
    for_sale: bool = True

    @property
    def sold_out(self) -> bool:
        """Unknown stock is not sold out."""
        return self.stock is not None and self.stock <= 0

    @property
    def available(self) -> bool:
        return self.for_sale and not self.sold_out

    def size_in(self, language: str) -> str:
        """Its size, with a count in that language's words: "12 pack" is 12件装."""
        size = self.size or ""
        for written, said in load(language, "catalog").get("size_wording", ()):
            size = re.sub(written, said, size, flags=re.IGNORECASE)
        return size

    def label(self, language: str) -> str:
        title, size = self.title(language), self.size_in(language)
        if not size or f" {size.lower()} " in f" {title.lower()} ":
            return title
        return f"{title} {size}" if size[0].isdigit() else f"{title} ({size})"


class Insurance(Item, frozen=True, gc=False):
    min_age: float | None = None
    max_age: float | None = None
    regions: tuple[str, ...] = ()  # none is everywhere
    premium: float | None = None
    description: str | None = None
    properties: dict[str, str] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.id)


class Deal(Struct, frozen=True, gc=False):
    price: float
    starts: datetime | None
    ends: datetime | None

    def holds(self, at: datetime) -> bool:
        return (self.starts is None or self.starts <= at) and (self.ends is None or at < self.ends)


class Price(Struct, frozen=True):
    amount: float
    regular: float | None  # the price without the deal
    deal: Deal | None = None
