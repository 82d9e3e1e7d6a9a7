"""The simple rules that answer for models not yet trained, fed from the shop's records."""

import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import func, select

from tact.assistant.catalog import current_catalog
from tact.assistant.predictions.customers import purchases_end
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import policies, purchases
from tact.models.hcdir import rule as hcdir
from tact.models.hconvonet import rule as hconvonet
from tact.models.item_item import rule as item_item
from tact.models.item_item.messages import RelatedResult
from tact.models.spqi import rule as spqi

FRESH_FOR_S = 300  # popularity moves slowly, and counting it reads a whole table

_HOLDERS = select(policies.c.insurance_id, func.count(policies.c.customer_id.distinct())).group_by("insurance_id")


class Rule(NamedTuple):
    name: str
    score: Callable[[Shop, Sequence[Any]], Sequence[Any]]
    threshold: float = 0.5  # a rule that says yes or no scores 1 or 0


def question_rule(shop: Shop, requests: Sequence[Any]) -> Sequence[Any]:
    find = current_catalog(shop).product
    return spqi.score(requests, lambda product_id: getattr(find(product_id), "category", None))


def insurance_popularity(shop: Shop) -> hcdir.Popularity:
    with shop.db.read() as connection:
        return hcdir.Popularity(dict(connection.execute(_HOLDERS).all()))


def recent_popularity(shop: Shop) -> item_item.RecentPopularity:
    from tact.assistant.store.frames import read_frame  # Polars, which most turns never need

    lines = select(*purchases.c["customer_id", "product_id", "time"])
    with shop.db.read() as connection:
        if end := purchases_end(connection):
            lines = lines.where(purchases.c.time >= end - timedelta(item_item.DAYS))
        return item_item.RecentPopularity.fit(read_frame(connection, lines))


class _Counted:
    """Rules that were fitted a short while ago."""

    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._fitted: dict[Callable[[Shop], Any], tuple[float, Any]] = {}

    def get(self, fit: Callable[[Shop], Any]) -> Any:
        if fit not in self._fitted or self._fitted[fit][0] < time.monotonic():
            self._fitted[fit] = time.monotonic() + FRESH_FOR_S, fit(self._shop)
        return self._fitted[fit][1]


def _insurance_rule(shop: Shop, requests: Sequence[Any]) -> Sequence[Any]:
    return shop.part(_Counted).get(insurance_popularity).score(requests)


def _product_rule(shop: Shop, requests: Sequence[Any]) -> Sequence[Any]:
    """What sells well says nothing of what goes with a given product."""
    return [
        RelatedResult([], cold=True) if one.goes_with else shop.part(_Counted).get(recent_popularity).score([one])[0]
        for one in requests
    ]


RULES = {
    "spqi": Rule(spqi.NAME, question_rule),
    "hconvonet": Rule(hconvonet.NAME, lambda shop, requests: hconvonet.score(requests)),
    "hcdir": Rule(hcdir.NAME, _insurance_rule),
    "item_item": Rule(item_item.NAME, _product_rule),
}
