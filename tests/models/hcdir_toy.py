"""A shop whose insurance is obvious: what a customer keeps buying says which they take."""

import random
from datetime import UTC, datetime, timedelta

import polars as pl

from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.data import Domains
from tact.models.hcdir.messages import InsuranceRequest
from tact.models.schedule import Schedule

GOES_WITH = {"kibble": "pet", "sunscreen": "travel", "paint": "home"}
EVERYDAY = ["milk", "bread", "eggs", "rice"]
INSURANCE = sorted(GOES_WITH.values())
START = datetime(2025, 1, 1, tzinfo=UTC)


def data(customers=90):
    dice = random.Random(0)
    purchases, policies, people = [], [], []
    for n in range(customers):
        marker, insurance = list(GOES_WITH.items())[n % 3]
        basket = [marker, *dice.choices([marker, *EVERYDAY], k=5)]
        purchases += [(f"c{n}", product, START + timedelta(days=day)) for day, product in enumerate(basket)]
        policies.append((f"c{n}", insurance, START + timedelta(days=10 + n)))
        people.append((f"c{n}", f"a{n % 4}", str(dice.randint(20, 70))))
    products = [*GOES_WITH, *EVERYDAY]
    return Domains(
        purchases=pl.DataFrame(purchases, ["customer_id", "product_id", "time"], orient="row"),
        products=pl.DataFrame({"product_id": products, "text": products}),
        policies=pl.DataFrame(policies, ["customer_id", "insurance_id", "starts"], orient="row"),
        insurance=pl.DataFrame({"insurance_id": INSURANCE, "text": INSURANCE, "term": ["year", "year", "trip"]}),
        customers=pl.DataFrame(people, ["customer_id", "agent_id", "age"], orient="row"),
    )


def config():
    schedule = Schedule(epochs=3, batch_size=36, learning_rate=0.03)
    return HCDIRConfig(width=8, heads=2, graph_schedule=schedule, source_schedule=schedule, mapping_schedule=schedule)


def buying(*products, **known):
    return InsuranceRequest(list(products), INSURANCE, **known)


def requests():
    return [
        buying("kibble"),
        buying("milk", "sunscreen", "rice", agent_id="a1"),
        buying("paint", "eggs", profile={"age": "40"}),
    ]


def unknown_request():
    return buying("moon-rock", agent_id="nobody")


def empty_request():
    return buying()
