"""The simulated shoppers' talks with insurance agents, and the policies that followed."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tact.assistant.demo.named import NAMED_CUSTOMERS
from tact.assistant.demo.shoppers import Shoppers
from tact.assistant.demo.shopping import CLOSES, OPENS
from tact.assistant.demo.world import Talk, World

TALKED = 0.8
EARLIEST_TALK = -130
KEEN_BUYS, IDLE_BUYS = 0.85, 0.05
SECOND_POLICY = 0.35
# What each adds to the log-odds that a policy is the one chosen.
SUITS_LIFESTYLE, AGENTS_SPECIALITY = 3.5, 2.0
MINUTE = 1 / (24 * 60)


def simulate_talks(shoppers: Shoppers, random: np.random.Generator) -> pl.DataFrame:
    """At most one talk for each shopper. The named customers have had none, and hold no policy."""
    count = shoppers.people.height
    keen = random.random(count) < shoppers.people["worry"].to_numpy()
    talks = shoppers.people.select("language", "lifestyle", row=pl.int_range(count)).with_columns(
        day=random.integers(EARLIEST_TALK, 0, count) + random.uniform(OPENS, CLOSES, count),
        keen=keen,
        buys=random.random(count) < np.where(keen, KEEN_BUYS, IDLE_BUYS),
    )
    return talks.filter(pl.Series(random.random(count) < TALKED), pl.col("row") >= len(NAMED_CUSTOMERS))


def simulate_transcripts(world: World, talks: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    lines = []
    for row, day, language, lifestyle, keen in talks.select("row", "day", "language", "lifestyle", "keen").rows():
        talk = world.talk[language]
        for turn in range(random.integers(2, 5)):
            remarks = _remarks(talk, lifestyle, keen, random)
            lines.append((row, day + 2 * turn * MINUTE, "agent", talk.agent[turn]))
            lines.append((row, day + (2 * turn + 1) * MINUTE, "customer", remarks[random.integers(len(remarks))]))
    return pl.DataFrame(lines, schema=["row", "day", "speaker", "text"], orient="row")


def _remarks(talk: Talk, lifestyle: str, keen: bool, random: np.random.Generator) -> list[str]:
    """Everyone talks about their life. The keen mostly worry, and the idle seldom do."""
    kind = random.choice(3, p=(0.62, 0.28, 0.1) if keen else (0.03, 0.22, 0.75))
    return (talk.worried, talk.life[lifestyle], talk.idle)[kind]


def simulate_policies(
    world: World, shoppers: Shoppers, talks: pl.DataFrame, random: np.random.Generator
) -> pl.DataFrame:
    buyers = talks.filter("buys")
    rows, count = buyers["row"].to_numpy(), buyers.height
    appeal = _appeal(world, shoppers)[rows]
    choices = np.argsort(-(appeal + random.gumbel(size=appeal.shape)), axis=1)
    day = np.floor(buyers["day"].to_numpy()) + random.integers(1, 12, count)
    first = pl.DataFrame({"row": rows, "insurance": choices[:, 0], "day": day})
    second = pl.DataFrame({"row": rows, "insurance": choices[:, 1], "day": day + random.integers(20, 60, count)})
    return pl.concat([first, second.filter(random.random(count) < SECOND_POLICY)]).filter(pl.col("day") < 0)


def _appeal(world: World, shoppers: Shoppers) -> NDArray[np.float64]:
    """By shopper and insurance: the log-odds of choosing it, or minus infinity where they may not buy it."""
    people, ids = shoppers.people, world.insurance["id"].to_numpy()
    suits = np.array([np.isin(ids, style.insurance) for style in world.habits.lifestyles.values()])
    pushed = people["speciality"].to_numpy()[:, None] == ids
    appeal = SUITS_LIFESTYLE * (shoppers.lifestyles @ suits) + AGENTS_SPECIALITY * pushed
    for column, (youngest, oldest, regions) in enumerate(world.insurance["min_age", "max_age", "regions"].rows()):
        may_buy = people["age"].is_between(int(youngest), int(oldest) if oldest else np.inf)
        if regions:
            may_buy &= people["region"].is_in(regions.split("|"))
        appeal[~may_buy.to_numpy(), column] = -np.inf
    return appeal
