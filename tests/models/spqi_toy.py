"""A shop with one obvious habit: odd-numbered customers buy bread most weeks, and the others never do."""

import random
from datetime import UTC, datetime, timedelta

import polars as pl

from tact.models.history import DAY, History
from tact.models.schedule import Schedule
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.data import Shopping
from tact.models.spqi.messages import QuestionRequest

START, WEEKS = datetime(2025, 1, 1, tzinfo=UTC), 24
END = int((START + timedelta(weeks=WEEKS)).timestamp()) * 1_000_000
OTHERS = ["apples", "beans", "candles", "dates", "eggs", "figs", "grapes", "honey"]
PRODUCTS = pl.DataFrame(
    [("white-loaf", "Bread", "Bakery"), ("rye-loaf", "Bread", "Bakery")] + [(name, name, None) for name in OTHERS],
    ["id", "category", "parent_category"],
    orient="row",
)


def frame(rows):
    """From (customer, product, day number)."""
    dated = [(customer, product, START + timedelta(day)) for customer, product, day in rows]
    return pl.DataFrame(
        dated, {"customer_id": pl.String, "product_id": pl.String, "time": pl.Datetime("us", "UTC")}, orient="row"
    )


def data(customers=60, weeks=WEEKS):
    dice, rows = random.Random(0), []
    for n in range(customers):
        for week in range(weeks):
            basket = [dice.choice(OTHERS)] + ["white-loaf"] * (n % 2 and dice.random() < 0.8)
            day = 7 * week + dice.randrange(7)
            rows += [(f"c{n}", product, day) for product in basket]
    return Shopping(frame(rows), PRODUCTS)


def config(**changes):
    schedule = Schedule(epochs=4, batch_size=256, learning_rate=0.01, anneal=True)
    return SPQIConfig(**{"width": 16, "max_events": 6000, "on_events": schedule} | changes)


def weekly(*products):
    days = range(7 * WEEKS - 3, 0, -7)
    lines = [(END - day * DAY, product) for day in days for product in sorted([OTHERS[day % 8], *products])]
    return History([product for _, product in lines], [time for time, _ in lines])


def requests():
    return [
        QuestionRequest("white-loaf", END, weekly("white-loaf")),
        QuestionRequest("white-loaf", END, weekly()),
        QuestionRequest("figs", END, History(["moon-rock", "figs"], [END - 90 * DAY, END - 60 * DAY])),
    ]


def unknown_request():
    return QuestionRequest("moon-rock", END, weekly())


def empty_request():
    return QuestionRequest("white-loaf", END)
