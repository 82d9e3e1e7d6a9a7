"""Conversations for a shop's own customers, about its own products."""

import itertools
import random

from sqlalchemy import select

from benchmarks.turns.callers import Conversation
from benchmarks.turns.messages import messages
from tact.assistant.catalog import current_catalog
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import customers

# Short, so that the caps on offers do not spare the models: in a long session there is soon nothing left to decide.
TURNS_A_CONVERSATION = 5


class Script:
    def __init__(self, shop: Shop) -> None:
        with shop.db.read() as connection:
            ids = list(connection.scalars(select(customers.c.id).order_by(customers.c.id)))
        random.Random(0).shuffle(ids)
        self._customers = itertools.cycle(ids)
        self._messages = messages(current_catalog(shop).products)

    def conversations(self, turns: int, length: int = TURNS_A_CONVERSATION) -> list[Conversation]:
        return [(next(self._customers), list(itertools.islice(self._messages, length))) for _ in range(turns // length)]
