"""A small shop, and a way to take turns in it without Rasa."""

from datetime import UTC, datetime, timedelta
from itertools import count

import polars as pl
from sqlalchemy import insert, select

from tact.assistant import offers
from tact.assistant.offers.followed import decision_frames
from tact.assistant.store import shop_tables as tables
from tact.assistant.store.conversation_tables import list_adds, list_items, turns
from tact.assistant.store.offer_tables import decisions

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
PRODUCTS = {
    "bread": {"price": 2.0, "cost": 0.5},
    "butter": {"price": 3.0, "cost": 2.9},
    "eggs": {"price": 2.5},
    "jam": {"price": 1.5},
    "tea": {"price": 4.0, "cost": 1.0},
    "saffron": {"price": 9.0, "stock": 0},
    "retired": {"price": 1.0, "for_sale": False},
}
CUSTOMERS = {
    "ann": {"marketing_consent": True, "birth_date": datetime(1990, 1, 1, tzinfo=UTC).date()},
    "old": {"marketing_consent": True, "birth_date": datetime(1930, 1, 1, tzinfo=UTC).date()},
    "blank": {},
}


class Floor:
    def __init__(self, shop):
        self.shop, self.time, self.session, self._turns = shop, START, 0, count()

    def stock(self):
        for product_id, details in PRODUCTS.items():
            self.insert(tables.products, id=product_id, name=product_id.title(), category=product_id, **details)
        for customer_id, details in CUSTOMERS.items():
            self.insert(tables.customers, id=customer_id, **details)
        self.insert(tables.deals, product_id="tea", price=3.0)
        self.insert(tables.insurance, id="pet", name="Pet insurance", max_age=80, premium=100)
        self.insert(tables.insurance, id="travel", name="Travel insurance", max_age=70, premium=40)
        return self

    def insert(self, table, **row):
        with self.shop.db.write() as connection:
            connection.execute(insert(table), row)

    def configure(self, **settings):
        self.shop.settings = type(self.shop.settings)(**self.shop.settings.model_dump() | settings)

    def log(self):
        return pl.concat(decision_frames(self.shop))

    def come_back(self, **later):
        self.time += timedelta(**later)
        self.session += 1

    def turn(self, customer="ann", intent="small_talk", text="hm", **details):
        """Returns the reason logged, or None if the turn was no chance to offer."""
        self.time += timedelta(seconds=1)
        self.turn_id = f"turn-{next(self._turns)}"
        shared = {"time": self.time, "customer_id": customer, "session_id": f"{customer}-{self.session}"}
        shared |= {"channel": details.pop("channel", "rest"), "intent": intent}
        self.decision = offers.decide(self.shop, offers.Moment(turn_id=self.turn_id, text=text, **shared, **details))
        self.offer = self.decision and self.decision.offer
        with self.shop.db.write() as connection:
            connection.execute(
                insert(turns), shared | {"id": self.turn_id, "language": "en", "message": text, "reply": []}
            )
            for product_id in details.get("added", ()):
                line = {"customer_id": customer, "product_id": product_id}
                connection.execute(insert(list_items), line | {"name": product_id, "quantity": 1})
                connection.execute(insert(list_adds), line | {"turn_id": self.turn_id, "time": self.time})
            if self.decision:
                offers.record(connection, self.decision)
            return connection.scalar(select(decisions.c.reason).where(decisions.c.turn_id == self.turn_id))

    def ask(self, product_id, customer="ann", **details):
        return self.turn(customer, "ask_price", product_question=True, product_id=product_id, **details)

    def add(self, product_id, customer="ann"):
        return self.turn(customer, "list_add", added=[product_id])

    def answer(self, outcome):
        """Answers the offer of the last turn."""
        offer, turn_id, customer = self.offer, self.turn_id, self.decision.moment.customer_id
        added = [offer.product_id] if outcome == "accepted" and offer.kind != "insurance" else []
        self.turn(customer, "affirm" if outcome == "accepted" else "deny", added=added)
        with self.shop.db.write() as connection:
            offers.settle(connection, turn_id, outcome, self.time)

    def bought(self, product_id, customer="ann", times=1, days_ago=1):
        for week in range(times):
            time = self.time - timedelta(days=days_ago + 7 * week)
            self.insert(tables.purchases, customer_id=customer, product_id=product_id, time=time)
