"""Simulated shoppers, with the hidden habits from which all their records are drawn."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tact.assistant.demo.named import NAMED_CUSTOMERS
from tact.assistant.demo.world import World

AGENTS_PER_REGION = 9
SECOND_LIFESTYLE = 0.35
INCOMES = ("low", "middle", "high")

# The mean chance that a product is in one basket.
RARE, STAPLE, LIKED, OWN, REGULAR = 0.006, 0.07, 0.2, 0.3, 0.9
# The shape of the gamma distribution of tastes around that mean. Under 1, a few buy a product often and most never do.
FICKLE, STEADY = 0.25, 3.0


@dataclass(frozen=True)
class Shoppers:
    """One row for each shopper in every field, the named customers first."""

    # Known to the shop: id, age, region, language, agent_id, marketing_consent, income.
    # Hidden: lifestyle, trips_per_week, worry (the chance of being keen on insurance), speciality (their agent's).
    people: pl.DataFrame
    lifestyles: NDArray[np.bool_]  # by the lifestyles of habits.yml
    taste: NDArray[np.float64]  # by product: the chance that it is in one basket

    def chance_to_buy(self, days: float) -> NDArray[np.float64]:
        """By shopper and product: the chance of a purchase within `days`, unprompted and apart from pairs."""
        daily = self.people["trips_per_week"].to_numpy()[:, None] / 7 * self.taste
        return 1 - (1 - daily) ** days


def make_shoppers(world: World, random: np.random.Generator, count: int) -> Shoppers:
    styles = world.habits.lifestyles
    ages = np.array([style.ages for style in styles.values()])
    main = random.integers(len(styles), size=count)
    age = random.integers(ages[main, 0], ages[main, 1] + 1)
    second = random.integers(len(styles), size=count)
    has_second = (random.random(count) < SECOND_LIFESTYLE) & (ages[second, 0] <= age) & (age <= ages[second, 1])
    for row, named in enumerate(NAMED_CUSTOMERS.values()):
        main[row], age[row], has_second[row] = list(styles).index(named.lifestyle), named.age, False
    one_hot = np.eye(len(styles), dtype=np.bool_)
    lifestyles = one_hot[main] | (one_hot[second] & has_second[:, None])
    people = _people(world, random, age).with_columns(lifestyle=np.array(list(styles))[main])
    return Shoppers(people, lifestyles, _tastes(world, random, lifestyles))


def _people(world: World, random: np.random.Generator, age: NDArray[np.int64]) -> pl.DataFrame:
    count, regions = len(age), np.array(world.habits.regions)
    agent = random.integers(len(regions) * AGENTS_PER_REGION, size=count)
    income = random.integers(len(INCOMES), size=count)
    language = random.choice(["en", "zh"], count, p=[0.7, 0.3])
    consents = random.random(count) < 0.8
    trips = np.clip(random.gamma(4, 0.15, count), 0.1, 3)
    for row, named in enumerate(NAMED_CUSTOMERS.values()):
        language[row], consents[row], income[row], trips[row] = named.language, named.consents, 1, 1.3
    return pl.DataFrame(
        {
            "id": [*NAMED_CUSTOMERS, *(f"c{row:04}" for row in range(len(NAMED_CUSTOMERS), count))],
            "age": age,
            "region": regions[agent // AGENTS_PER_REGION],
            "language": language,
            "agent_id": [f"agent-{number:02}" for number in agent],
            "marketing_consent": consents,
            "income": np.array(INCOMES)[income],
            "trips_per_week": trips,
            "worry": 0.2 + 0.12 * income + 0.1 * ((age >= 30) & (age < 60)),
            "speciality": world.insurance["id"].gather(agent % world.insurance.height),
        }
    )


def _tastes(world: World, random: np.random.Generator, lifestyles: NDArray[np.bool_]) -> NDArray[np.float64]:
    styles = world.habits.lifestyles.values()
    mean = np.full((len(lifestyles), world.products.height), RARE)
    mean[:, world.columns(world.habits.staples)] = STAPLE
    mean[:, world.columns(product for style in styles for product in style.own)] = 0
    for members, style in zip(lifestyles.T, styles, strict=True):
        mean[np.ix_(members, world.columns(style.likes))] = LIKED
        mean[np.ix_(members, world.columns(style.own))] = OWN
    shape = np.where(mean >= LIKED, STEADY, FICKLE)
    taste = np.minimum(random.gamma(shape, mean / shape), REGULAR)
    for row, named in enumerate(NAMED_CUSTOMERS.values()):
        # Nothing is left to luck: a chance habit could bring on another offer than the one that they are to show.
        taste[row] = np.where(mean[row] >= LIKED, mean[row], 0)
        taste[row, world.columns(named.regulars)] = REGULAR
    return taste
