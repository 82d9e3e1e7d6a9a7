"""The rate at which a `random` arm offers, so that it differs from the model in timing alone."""

from datetime import datetime, timedelta

from sqlalchemy import select

from tact.assistant.shop import Shop
from tact.assistant.store.offer_tables import decisions

REFRESH = timedelta(minutes=1)
WINDOW = 1000

_LATEST = select(*decisions.c["kind", "score", "threshold"]).order_by(decisions.c.time.desc()).limit(WINDOW).subquery()
_PASSES = select(_LATEST.c.score >= _LATEST.c.threshold).where(
    _LATEST.c.kind == "add_to_list", _LATEST.c.score.is_not(None)
)


class MatchedRate:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._rate = 0.5
        self._measured: datetime | None = None

    def at(self, time: datetime) -> float:
        """The share of recent scored questions that passed their threshold; one half while there are none."""
        if self._measured is None or abs(time - self._measured) > REFRESH:
            with self._shop.db.read() as connection:
                passes = connection.scalars(_PASSES).all()
            self._rate, self._measured = (sum(passes) + 1) / (len(passes) + 2), time
        return self._rate
