"""What the shop sells, and which of it a sentence means.

`loading` reads the `items` into a `Catalog`, and reads them again after an import. `indexing/` takes their names apart
once, and `finding/` reads each sentence against that index. Where a name fits several products, `choosing` picks one.
"""

from tact.assistant.catalog.catalog import Catalog
from tact.assistant.catalog.choosing import MOST_OPTIONS, Choice, choose, substitutes
from tact.assistant.catalog.finding.mentions import Mention
from tact.assistant.catalog.finding.narrowing import narrow
from tact.assistant.catalog.indexing.words import name_key
from tact.assistant.catalog.items import Deal, Insurance, Item, Price, Product
from tact.assistant.catalog.loading import current_catalog, warm

__all__ = [
    "MOST_OPTIONS",
    "Catalog",
    "Choice",
    "Deal",
    "Insurance",
    "Item",
    "Mention",
    "Price",
    "Product",
    "choose",
    "current_catalog",
    "name_key",
    "narrow",
    "substitutes",
    "warm",
]
