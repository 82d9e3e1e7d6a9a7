"""The models' requests for a live turn, from the database as it stood at the turn's time."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, select

from tact.assistant.catalog import current_catalog
from tact.assistant.predictions.customers import (
    insurance_request,
    intent_request,
    microseconds,
    read_history,
    read_person,
)
from tact.assistant.predictions.serving import current_registry
from tact.assistant.predictions.types import Question, Wanted
from tact.assistant.shop import Shop
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import properties
from tact.models.hcdir import messages as hcdir
from tact.models.history import History
from tact.models.item_item.messages import RelatedRequest
from tact.models.spqi import messages as spqi

REMEMBERED_CUSTOMERS = 256  # a long history takes 100 KB

_PURCHASES = Prepared(
    select(properties).where((properties.c.name == "purchases_version") | (properties.c.name == "purchases_end"))
)


class RecentHistories:
    """Spares a customer's later questions the reading of their history. It is emptied when purchases change."""

    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._version: str | None = None
        self._read = lru_cache(REMEMBERED_CUSTOMERS)(self._fetch)

    def before(self, connection: Connection, customer_id: str, time: datetime) -> tuple[int, History]:
        """Where the shop's records end as seen from `time`, and the customer's history up to there."""
        state: dict[str, str] = dict(_PURCHASES.all(connection, {}))
        if "purchases_end" not in state:
            return 0, History()
        if state.get("purchases_version") != self._version:
            self._read.cache_clear()
            self._version = state.get("purchases_version")
        as_of = min(microseconds(time) - 1, microseconds(datetime.fromisoformat(state["purchases_end"])))
        return as_of, self._read(customer_id, as_of, self._version)

    def _fetch(self, customer_id: str, as_of: int, version: str | None) -> History:
        with self._shop.db.read() as connection:
            return read_history(connection, customer_id, as_of, spqi.MAX_PURCHASES)


def requests_for(shop: Shop, wanted: Wanted, models: Sequence[str]) -> dict[str, Any]:
    with shop.db.read() as connection:
        return {model: _BUILDERS[model](shop, connection, wanted) for model in models}


def _question(shop: Shop, connection: Connection, wanted: Wanted) -> spqi.QuestionRequest:
    assert wanted.question is not None
    question = Question(*wanted.question)
    as_of, history = shop.part(RecentHistories).before(connection, wanted.customer_id, wanted.time)
    product = current_catalog(shop).product(question.product_id)
    category = product.category if product else None
    return spqi.QuestionRequest(question.product_id, as_of, history, category, _vector(shop, wanted, question))


def _vector(shop: Shop, wanted: Wanted, question: Question) -> bytes | None:
    if question.vector is not None:
        return question.vector.tobytes()
    standing = current_registry(shop)["spqi"]
    card = standing.card(wanted.versions.get("spqi", standing.serving))
    if wanted.rules_only or card is None or card.encoder is None:
        return None
    from tact.assistant.encoder import load_encoder

    return load_encoder(shop.settings).encode([question.text]).tobytes()


def _intent(shop: Shop, connection: Connection, wanted: Wanted) -> Any:
    return intent_request(read_person(connection, wanted.customer_id), wanted.time, wanted.dialogue or ())


def _insurance(shop: Shop, connection: Connection, wanted: Wanted) -> Any:
    history = read_history(connection, wanted.customer_id, microseconds(wanted.time) - 1, hcdir.MAX_PURCHASES)
    return insurance_request(read_person(connection, wanted.customer_id), wanted.time, history, wanted.insurance or ())


def _related(shop: Shop, connection: Connection, wanted: Wanted) -> RelatedRequest:
    if wanted.related:
        return RelatedRequest(goes_with=list(wanted.related), top=wanted.top)
    history = read_history(connection, wanted.customer_id, microseconds(wanted.time) - 1)
    return RelatedRequest(history=history, top=wanted.top)


_BUILDERS = {"spqi": _question, "hconvonet": _intent, "hcdir": _insurance, "item_item": _related}
