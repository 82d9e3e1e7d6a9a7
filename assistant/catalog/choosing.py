"""Which of several products that fit a name is meant: the customer's usual, else the best seller, else ask."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from tact.assistant.catalog.finding.mentions import Mention
from tact.assistant.catalog.items import Product
from tact.assistant.catalog.loading import current_catalog, recent_sales
from tact.assistant.catalog.sizes import size_of
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import purchases

MOST_OPTIONS = 4
HISTORY = 1000  # a customer's newest purchases, from which their habits are read

_NEWEST = (
    select(purchases.c.product_id)
    .where(purchases.c.customer_id == bindparam("customer_id"))
    .order_by(purchases.c.time.desc())
    .limit(HISTORY)
    .subquery()
)
# One text costs a tenth of what a thousand rows do.
_SEPARATOR = "\x1f"
_BOUGHT = select(func.aggregate_strings(_NEWEST.c.product_id, _SEPARATOR))


class Choice(Struct, frozen=True):
    product: Product | None  # None when the shopper has to be asked
    options: tuple[Product, ...]  # what to ask about: one product of each kind, the likeliest first
    more: bool = False  # whether there are further kinds


def choose(shop: Shop, customer_id: str, candidates: Mention | Sequence[Product]) -> Choice:
    products, wider = (candidates.products, candidates.wider) if isinstance(candidates, Mention) else (candidates, ())
    if len(products) == 1 and not wider:
        return Choice(products[0], (products[0],))
    with shop.db.read() as connection:
        bought = Counter((connection.scalar(_BOUGHT, {"customer_id": customer_id}) or "").split(_SEPARATOR))
    sales = recent_sales(shop)

    def likeliest_first(among: Sequence[Product]) -> list[Product]:
        return sorted(among, key=lambda each: (-bought.get(each.id, 0), each.sold_out, -sales.get(each.id, 0)))

    usual = likeliest_first([product for product in (*products, *wider) if product.id in bought])
    favourites = _one_of_each_kind([each for each in usual if bought[each.id] == bought[usual[0].id]])
    if len(favourites) == 1:
        return Choice(favourites[0], (favourites[0],))
    kinds = _one_of_each_kind(favourites + likeliest_first(products))
    if len(kinds) == 1:
        return Choice(kinds[0], (kinds[0],))
    return Choice(None, tuple(kinds[:MOST_OPTIONS]), more=len(kinds) > MOST_OPTIONS)


def substitutes(shop: Shop, product: Product) -> list[Product]:
    """What else can be had from the same category, best sellers first. Other sizes count only for what is sold out."""
    if not product.category:
        return []
    sales = recent_sales(shop)
    others = [
        other
        for other in current_catalog(shop).shelf(product.category)
        if other.available and other.id != product.id and (product.sold_out or other.name != product.name)
    ]
    others.sort(key=lambda other: (other.name != product.name, -sales.get(other.id, 0)))
    best_of_name: dict[str, Product] = {}
    for other in others:
        best_of_name.setdefault(other.name, other)
    return list(best_of_name.values())[:MOST_OPTIONS]


def _one_of_each_kind(products: Sequence[Product]) -> list[Product]:
    """The first of each name and size, which is all that a shopper could tell them apart by. One more than is shown."""
    kinds: dict[object, Product] = {}
    for product in products:
        kinds.setdefault((product.name.casefold(), _size_key(product)), product)
        if len(kinds) > MOST_OPTIONS:
            break
    return list(kinds.values())


def _size_key(product: Product) -> object:
    size = size_of(product)
    spelled_out = size and product.size and len(product.size.split()) > 2  # "500 g / red" says more than its size
    return (round(size.amount), size.dimension) if size and not spelled_out else (product.size or "").casefold()
