"""What the simulated shoppers bought and asked. Times are in `day`s, counted back from today and so negative."""

import numpy as np
import polars as pl

from tact.assistant.demo.named import NAMED_CUSTOMERS
from tact.assistant.demo.shoppers import Shoppers
from tact.assistant.demo.world import World

DAYS = 182
OPENS, CLOSES = 8 / 24, 21 / 24
PAIRED = 0.65  # the chance that the second of a pair follows the first
QUESTIONS = 4000
FROM_HABIT = 0.4  # the share of questions that are about something the shopper buys anyway
FOLLOWS_THROUGH = 0.2  # the chance that a buying question ends in a purchase that habit would not have made


def simulate_questions(world: World, shoppers: Shoppers, random: np.random.Generator) -> pl.DataFrame:
    """Those who mean to buy ask about price and stock more than the curious do, so the wording tells something."""
    rows = random.integers(len(NAMED_CUSTOMERS), shoppers.people.height, size=QUESTIONS)
    from_habit = random.random(QUESTIONS) < FROM_HABIT
    weights = np.where(from_habit[:, None], shoppers.taste[rows], np.sqrt(shoppers.taste.mean(axis=0)))
    products = (weights / random.exponential(size=weights.shape)).argmax(axis=1)
    buying = random.random(QUESTIONS) < np.where(from_habit, 0.8, 0.45)
    names = {"en": world.products["name"].str.to_lowercase().to_list(), "zh": world.products["name_zh"].to_list()}
    texts = []
    for language, product, buys in zip(shoppers.people["language"].gather(rows), products, buying, strict=True):
        frames = world.talk[language].buying if buys else world.talk[language].curious
        texts.append(frames[random.integers(len(frames))].format(names[language][product]))
    day = random.integers(-DAYS + 40, 0, QUESTIONS) + random.uniform(OPENS, CLOSES, QUESTIONS)
    return pl.DataFrame({"row": rows, "product": products, "day": day, "question": texts, "buying": buying})


def simulate_purchases(
    world: World, shoppers: Shoppers, questions: pl.DataFrame, random: np.random.Generator
) -> pl.DataFrame:
    daily = shoppers.people["trips_per_week"].to_numpy()[:, None] / 7
    goes = random.random((len(daily), DAYS)) < daily
    goes[: len(NAMED_CUSTOMERS)] = np.arange(DAYS) % 7 == 3
    rows, days = goes.nonzero()
    baskets = random.random((len(rows), world.products.height)) < shoppers.taste[rows]
    firsts, seconds = world.columns(world.habits.pairs), world.columns(world.habits.pairs.values())
    baskets[:, seconds] |= baskets[:, firsts] & (random.random((len(rows), len(firsts))) < PAIRED)
    trip, product = baskets.nonzero()
    times = days - DAYS + random.uniform(OPENS, CLOSES, len(days))
    habitual = pl.DataFrame({"row": rows[trip], "product": product, "day": times[trip]})

    acted_on = questions.filter(pl.col("buying") & pl.Series(random.random(questions.height) < FOLLOWS_THROUGH))
    after_asking = acted_on.select("row", "product", pl.col("day") + random.integers(1, 8, acted_on.height))
    purchases = pl.concat([habitual, after_asking.filter(pl.col("day") < 0)])
    return purchases.with_columns(quantity=random.geometric(0.8, purchases.height))
