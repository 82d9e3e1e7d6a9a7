"""The whole demo shop as the tables of a shop folder. It has one history, whatever the day on which it ends."""

from datetime import UTC, date, datetime, time

import numpy as np
import polars as pl

from tact.assistant.demo.named import NAMED_CUSTOMERS
from tact.assistant.demo.selling import simulate_policies, simulate_talks, simulate_transcripts
from tact.assistant.demo.shoppers import Shoppers, make_shoppers
from tact.assistant.demo.shopping import simulate_purchases, simulate_questions
from tact.assistant.demo.world import load_world

SEED, CUSTOMERS = 0, 2000
SECONDS_A_DAY = 86_400


def demo_shoppers(count: int = CUSTOMERS) -> Shoppers:
    """The hidden habits behind `simulate`."""
    return make_shoppers(load_world(), np.random.default_rng([SEED, 0]), count)


def simulate(today: date) -> dict[str, pl.DataFrame]:
    """Every record is from before `today`."""
    world, shoppers, random = load_world(), demo_shoppers(), np.random.default_rng([SEED, 1])
    questions = simulate_questions(world, shoppers, random)
    purchases = simulate_purchases(world, shoppers, questions, random)
    talks = simulate_talks(shoppers, random)
    transcripts = simulate_transcripts(world, talks, random)
    policies = simulate_policies(world, shoppers, talks, random)

    customer_id = _look_up(shoppers.people["id"], "row").alias("customer_id")
    product_id = _look_up(world.products["id"], "product").alias("product_id")
    price = _look_up(world.products["price"].cast(pl.Float64), "product")
    since_midnight = pl.duration(seconds=(pl.col("day") * SECONDS_A_DAY).cast(pl.Int64))
    instant = (pl.lit(datetime.combine(today, time(), UTC)) + since_midnight).alias("time")
    return world.catalogue | {
        "customers": _customers(shoppers, today),
        "purchases": purchases.select(
            customer_id, product_id, instant, "quantity", amount=(price * pl.col("quantity")).round(2)
        ),
        "questions": questions.select(customer_id, product_id, instant, "question"),
        "transcripts": transcripts.select(
            customer_id, instant, "speaker", "text", conversation_id=pl.format("talk-{}", "row")
        ),
        "policies": policies.select(
            customer_id,
            insurance_id=_look_up(world.insurance["id"], "insurance"),
            starts=instant,
            ends=instant.dt.offset_by("1y"),
            agent_id=_look_up(shoppers.people["agent_id"], "row"),
            premium=_look_up(world.insurance["premium"].cast(pl.Float64), "insurance"),
        ),
    }


def _look_up(values: pl.Series, position: str) -> pl.Expr:
    return pl.lit(values).gather(pl.col(position))


def _customers(shoppers: Shoppers, today: date) -> pl.DataFrame:
    # Half a year past their birthday, so that each had the same age at every policy's start.
    born = pl.lit(today).dt.offset_by(pl.format("-{}y6mo", "age"))
    name = pl.when(pl.col("id").is_in(list(NAMED_CUSTOMERS))).then(pl.col("id").str.to_titlecase())
    return shoppers.people.select(
        "id", "region", "language", "agent_id", "marketing_consent", "income", name=name, birth_date=born
    )
