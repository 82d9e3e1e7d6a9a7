"""One unchanging view of what the shop sells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from tact.assistant.catalog.finding.mentions import Finder, Mention
from tact.assistant.catalog.finding.spelling import Speller
from tact.assistant.catalog.indexing.grading import Fit
from tact.assistant.catalog.indexing.index import NameIndex, Naming
from tact.assistant.catalog.indexing.names import name_words
from tact.assistant.catalog.items import Deal, Insurance, Item, Price, Product
from tact.assistant.language.lexicon import LANGUAGES, entries, load
from tact.assistant.language.text import fold


class Catalog:
    def __init__(
        self,
        products: Sequence[Product],
        insurances: Sequence[Insurance] = (),
        deals: Mapping[str, Sequence[Deal]] | None = None,
        currency: str = "USD",
        earlier: "Catalog | None" = None,
    ) -> None:
        """`earlier` lends its index if no name has changed, as when only prices and stock were imported."""
        self.products, self.insurances, self.currency = products, insurances, currency
        self._deals = deals or {}
        self._products: dict[str | None, Product] = {product.id: product for product in products}
        self._insurances: dict[str | None, Insurance] = {insurance.id: insurance for insurance in insurances}
        self._shelves: dict[str | None, list[Product]] = defaultdict(list)
        for product in products:
            if product.for_sale:
                self._shelves[product.category].append(product)
        self._names_hash = hash(tuple(map(hash, self._namings())))
        if earlier and earlier._names_hash == self._names_hash:
            self._index: NameIndex = earlier._index
            self._speller: Speller = earlier._speller
        else:
            self._index = NameIndex(self._namings())
            self._speller = Speller(self._index, (naming.name for naming, _ in self._namings()))
        self._finder = Finder(self._index, self._speller, products, insurances)

    def product(self, product_id: str | None) -> Product | None:
        return self._products.get(product_id)

    def insurance(self, insurance_id: str | None) -> Insurance | None:
        return self._insurances.get(insurance_id)

    def item(self, item_id: str) -> Item | None:
        return self.product(item_id) or self.insurance(item_id)

    def find(self, text: str, strangers: bool = False) -> list[Mention]:
        """What the text names, in order. What is not for sale is never found.

        A name that only resembles the shop's comes back unknown. With `strangers`, so do words that resemble none.
        """
        return self._finder.find(text, strangers)

    def shelf(self, category: str | None) -> Sequence[Product]:
        """What is for sale in a category."""
        return self._shelves.get(category, [])

    def categories(self) -> list[str]:
        """Those with most for sale come first."""
        return sorted(filter(None, self._shelves), key=lambda category: -len(self._shelves[category]))

    def siblings(self, product: Product) -> tuple[Product, ...]:
        """The product in all its sizes."""
        words = name_words(product.name)
        if not words:
            return (product,)
        fits = self._index.match(words)
        rows = self._index.rows(fits.entries[fits.fit == Fit.EXACT])
        return tuple(self.products[row] for row in sorted(rows.tolist()) if row < len(self.products)) or (product,)

    def price(self, product: Product, at: datetime) -> Price | None:
        """The lowest price in force. None for what has no price or is not for sale."""
        if not product.for_sale:
            return None
        running = [deal for deal in self._deals.get(product.id, ()) if deal.holds(at)]
        deal = min(running, key=lambda deal: deal.price, default=None)
        if deal and (product.price is None or deal.price < product.price):
            return Price(deal.price, product.price, deal)
        return None if product.price is None else Price(product.price, product.price)

    def on_deal(self, at: datetime) -> list[Product]:
        """What can be had at a reduced price, the deepest cut first."""
        products = (product for product in map(self.product, self._deals) if product and product.available)
        cuts = {product: price for product in products if (price := self.price(product, at)) and price.deal}
        return sorted(cuts, key=lambda product: cuts[product].amount / (cuts[product].regular or 1))

    def _namings(self) -> Iterator[tuple[Naming, int]]:
        for row, product in enumerate(self.products):
            if product.for_sale:
                for name in product.names:
                    yield Naming(name, product.category, product.parent_category), row
        for row, insurance in enumerate(self.insurances, start=len(self.products)):
            for name in _insurance_names(insurance.names):
                yield Naming(name), row


def _insurance_names(names: Iterable[str]) -> Iterator[str]:
    """Travel insurance is also travel cover and a travel policy, and 旅游保险 is 旅游险."""
    for name in map(fold, names):
        yield name
        for language in LANGUAGES:
            words = entries(load(language, "catalog")["insurance"])
            if ending := next((word for word in words if name.endswith(word)), None):
                yield from (name.removesuffix(ending) + word for word in words if word != ending)
