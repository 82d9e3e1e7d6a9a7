"""A shop with two kinds of customer, cooks and gardeners, in which pasta is bought with pesto."""

import random

import polars as pl

from tact.models.history import DAY, History
from tact.models.item_item.config import ItemItemConfig
from tact.models.item_item.data import Sales
from tact.models.item_item.messages import RelatedRequest
from tests.models.spqi_toy import END, frame

KITCHEN, GARDEN = [f"kitchen-{n}" for n in range(12)], [f"garden-{n}" for n in range(12)]
PRODUCTS = pl.DataFrame({"id": [*KITCHEN, *GARDEN, "pasta", "pesto"]}).with_columns(category=pl.col("id"))


def data(customers=120):
    dice, rows = random.Random(0), []
    for n in range(customers):
        for day in dice.sample(range(100), 6):
            rows += [(f"c{n}", product, day) for product in dice.sample(GARDEN if n % 2 else KITCHEN, 1)]
        if n % 3:
            rows += [(f"c{n}", product, day) for day in dice.sample(range(100), 4) for product in ("pasta", "pesto")]
    return Sales(frame(rows), PRODUCTS)


def config():
    return ItemItemConfig(rank=3)


def having(*products, **options):
    times = [END - DAY * back for back in range(len(products), 0, -1)]
    return RelatedRequest(history=History(list(products), times), **options)


def requests():
    return [having(*KITCHEN[:3]), RelatedRequest(["pasta"]), having("moon-rock", *GARDEN[:4], top=3)]


def unknown_request():
    return RelatedRequest(["moon-rock"])


def empty_request():
    return RelatedRequest()
