"""How the demo shop's simulated shoppers behave in a chat. Every chance here is invented."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import numpy as np
from sqlalchemy import Connection, insert

from tact.assistant import offers
from tact.assistant.demo.named import NAMED_CUSTOMERS
from tact.assistant.demo.shopping import FROM_HABIT
from tact.assistant.demo.simulator import demo_shoppers
from tact.assistant.demo.world import load_world
from tact.assistant.insurance import leads
from tact.assistant.offers import Moment, Offer, Outcome
from tact.assistant.offers.followed import PURCHASE_WINDOW
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_adds, turns
from tact.assistant.store.database import upsert
from tact.assistant.store.shop_tables import policies, purchases

SECOND_QUESTION, CHATS = 0.4, 0.25
ADDS_UNPROMPTED = 0.35  # of those who want the product
TAKES_WANTED, TAKES_UNWANTED = 0.7, 0.03
SAYS_NO, OPTS_OUT = 0.5, 0.05  # after an unwanted offer
BUYS_FROM_LIST, LEAD_BUYS = 0.6, 0.4
BETWEEN_TURNS = timedelta(seconds=20)


class Crowd:
    def __init__(self, shop: Shop, end: datetime) -> None:
        self.shop, self.end, self.random = shop, end, np.random.default_rng(0)
        self.world, self.shoppers = load_world(), demo_shoppers()
        self.wants = self.shoppers.chance_to_buy(PURCHASE_WINDOW.days)
        self.popularity = np.sqrt(self.shoppers.taste.mean(axis=0))

    def visits(self, count: int, start: datetime) -> list["Visit"]:
        """In order of time. Frequent shoppers come more often; the named demo customers stay away."""
        trips = self.shoppers.people["trips_per_week"].to_numpy().copy()
        trips[: len(NAMED_CUSTOMERS)] = 0
        rows = self.random.choice(len(trips), count, p=trips / trips.sum())
        span = self.end - start - timedelta(hours=1)
        times = [start + share * span for share in sorted(self.random.random(count).tolist())]
        return [Visit(self, f"visit-{n}", int(rows[n]), time) for n, time in enumerate(times)]


class Visit:
    """One session. Its turns go through `offers.decide` and `offers.record`, as live ones do, but not through Rasa."""

    def __init__(self, crowd: Crowd, session_id: str, row: int, time: datetime) -> None:
        self._crowd, self._session_id, self._row, self._time = crowd, session_id, row, time
        self._person = crowd.shoppers.people.row(row, named=True)
        self._talk = crowd.world.talk[self._person["language"]]
        self._dialogue: list[tuple[str, str]] = []
        self._keen = self._happens(self._person["worry"])

    def play(self) -> None:
        for _ in range(1 + self._happens(SECOND_QUESTION)):
            self._ask()
        if self._happens(CHATS):
            for _ in range(2):
                self._say("small_talk", self._any_of(self._talk.worried if self._keen else self._talk.idle))

    def _ask(self) -> None:
        crowd = self._crowd
        weights = crowd.shoppers.taste[self._row] if self._happens(FROM_HABIT) else crowd.popularity
        chosen = crowd.random.choice(len(weights), p=weights / weights.sum())
        product = crowd.world.products.row(int(chosen), named=True)
        wanted = self._wants(product["id"])
        name = product["name_zh"] if self._person["language"] == "zh" else product["name"].lower()
        text = self._any_of(self._talk.buying if wanted else self._talk.curious).format(name)
        taken = self._say("ask_price" if wanted else "ask_detail", text, asks_about=product["id"], wanted=wanted)
        if wanted and not taken and self._happens(ADDS_UNPROMPTED):
            self._say("list_add", f"add {name}", added=[product["id"]])

    def _say(
        self, intent: str, text: str, *, asks_about: str | None = None, wanted: bool = False, added: Sequence[str] = ()
    ) -> bool:
        """Says it, answers any offer, and returns whether an offer was taken."""
        turn_id, offer = self._turn(intent, text, asks_about, added)
        if offer is None:
            return False
        if offer.product_id != asks_about:
            wanted = self._keen if offer.kind == "insurance" else self._wants(offer.product_id)
        outcome: Outcome = "ignored"
        if self._happens(TAKES_WANTED if wanted else TAKES_UNWANTED):
            outcome = "accepted"
            self._turn("affirm", "yes please", added=[] if offer.kind == "insurance" else [offer.product_id])
        elif not wanted and self._happens(SAYS_NO + OPTS_OUT):
            outcome = "refused"
            if self._happens(OPTS_OUT / (SAYS_NO + OPTS_OUT)):
                self._turn("stop_offers", "stop suggesting things")
            else:
                self._turn("deny", "no thanks")
        with self._crowd.shop.db.write(flush=False) as connection:
            offers.settle(connection, turn_id, outcome, self._time)
            if outcome == "accepted" and offer.kind == "insurance":
                self._become_lead(connection, offer.product_id, text)
        return outcome == "accepted"

    def _turn(
        self, intent: str, text: str, asks_about: str | None = None, added: Sequence[str] = ()
    ) -> tuple[str, Offer | None]:
        self._time += BETWEEN_TURNS
        self._dialogue.append(("customer", text))
        moment = Moment(
            turn_id=f"{self._session_id}-{len(self._dialogue)}",
            time=self._time,
            customer_id=self._person["id"],
            session_id=self._session_id,
            channel="web",
            intent=intent,
            text=text,
            dialogue=self._dialogue,
            product_question=bool(asks_about),
            product_id=asks_about,
            added=added,
        )
        decision = offers.decide(self._crowd.shop, moment)
        with self._crowd.shop.db.write(flush=False) as connection:
            self._store(connection, moment)
            if decision:
                offers.record(connection, decision)
        return moment.turn_id, decision.offer if decision else None

    def _store(self, connection: Connection, moment: Moment) -> None:
        """What a live turn would leave behind, and the purchases that follow from it."""
        who = {"customer_id": moment.customer_id}
        turn = {name: getattr(moment, name) for name in ("time", "session_id", "channel", "intent", "product_id")}
        said = {"id": moment.turn_id, "message": moment.text, "language": self._person["language"], "reply": []}
        connection.execute(insert(turns), who | turn | said)
        if moment.intent == "stop_offers":
            offers.opt_out(connection, moment.customer_id, moment.time)
        for product_id in moment.added:
            line = who | {"product_id": product_id}
            connection.execute(insert(list_adds), line | {"turn_id": moment.turn_id, "time": moment.time})
            if time := self._follows_through(BUYS_FROM_LIST):
                connection.execute(upsert(connection, purchases).on_conflict_do_nothing(), line | {"time": time})

    def _become_lead(self, connection: Connection, insurance_id: str, words: str) -> None:
        customer_id, language = self._person["id"], self._person["language"]
        leads.open_lead(
            connection, customer_id, insurance_id, self._time, consent="yes please", words=words, language=language
        )
        if time := self._follows_through(LEAD_BUYS):
            policy = {"customer_id": customer_id, "insurance_id": insurance_id, "starts": time}
            connection.execute(insert(policies), policy)

    def _follows_through(self, chance: float) -> datetime | None:
        time = self._time + timedelta(days=self._crowd.random.uniform(0.5, 5))
        return time if self._happens(chance) and time < self._crowd.end else None

    def _wants(self, product_id: str) -> bool:
        return self._happens(self._crowd.wants[self._row, self._crowd.world.columns([product_id])[0]])

    def _happens(self, chance: float) -> bool:
        return bool(self._crowd.random.random() < chance)

    def _any_of(self, lines: Sequence[str]) -> str:
        return lines[int(self._crowd.random.integers(len(lines)))]
