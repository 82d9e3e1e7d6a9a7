"""A small simulated shop with one habit planted for each model. Its records end on 2021-06-01."""

import random
from datetime import UTC, datetime, timedelta

import polars as pl

from tact.assistant.importing import import_frames

END = datetime(2021, 6, 1, tzinfo=UTC)
CUSTOMERS, WEEKS, NEWCOMERS_FROM = 200, 20, 160
FILLERS = [f"filler-{n}" for n in range(30)]
KEEN = ["the vet charged us a fortune", "accidents frighten me", "losing my savings frightens me"]
IDLE = ["lovely weather today", "my garden is blooming", "the match was lovely"]


def customer(n):
    return f"shopper-{n:03}"


def buys_milk(n):
    return n % 2 == 1


def has_dog(n):
    return n // 2 % 2 == 1


def is_keen(n):
    return n // 4 % 2 == 1


def frame(header, rows):
    return pl.DataFrame([[str(value) for value in row] for row in rows], header.split(), orient="row")


def tables():
    dice = random.Random(0)
    names = ["milk", "cat-food", "dog-food", "dog-chews", "sun-cream", *FILLERS]
    purchases, policies, transcripts = [], [], []
    for n in range(CUSTOMERS):
        habits = ["milk"] * buys_milk(n) + (["dog-food"] + ["dog-chews"] * (n < NEWCOMERS_FROM)) * has_dog(n)
        habits += ["sun-cream"] * (not has_dog(n)) + ["cat-food"] * (n % 10 == 0)
        for week in range(WEEKS):
            day = END - timedelta(weeks=week, days=n % 7)
            purchases += [(customer(n), item, day.isoformat()) for item in [dice.choice(FILLERS), *habits]]
        if n < NEWCOMERS_FROM:
            day = END - timedelta(days=dice.randint(20, 80), hours=-10)
            lines = dice.sample(KEEN if is_keen(n) else IDLE, 2)
            transcripts += [(f"call-{n}", customer(n), day.isoformat(), "customer", line) for line in lines]
            policies += [(customer(n), "pet" if has_dog(n) else "travel", day.date())] * is_keen(n)
    return {
        "products": frame("id name category price", [(name, name, name, 2) for name in names]),
        "insurance": frame("id name max_age", [("pet", "Pet", 120), ("travel", "Travel", 120), ("youth", "Youth", 25)]),
        "customers": frame(
            "id birth_date marketing_consent", [(customer(n), "1980-01-01", "yes") for n in range(CUSTOMERS)]
        ),
        "purchases": frame("customer_id product_id time", purchases),
        "policies": frame("customer_id insurance_id starts", policies),
        "transcripts": frame("conversation_id customer_id time speaker text", transcripts),
    }


def plant(shop, **changes):
    """A table given as None is left out."""
    import_frames(shop, {name: table for name, table in (tables() | changes).items() if table is not None})
