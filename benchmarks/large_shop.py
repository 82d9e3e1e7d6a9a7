"""A simulated shop of any size, as a shop folder. Its products are the demo's, under invented brands.

python -m benchmarks.large_shop FOLDER
"""

import shutil
import sys
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from tact.assistant.demo.selling import simulate_talks, simulate_transcripts
from tact.assistant.demo.simulator import SECONDS_A_DAY, demo_shoppers
from tact.assistant.demo.world import load_world
from tact.assistant.paths import DATA

PRODUCTS = 100_000
LINES_A_CUSTOMER = 15
LINES_AN_ORDER = 3
CUSTOMERS_A_POLICY = 20
TALKERS, DAYS_TO_POLICY = 5000, 5
BATCH = 500_000
YEAR_2025_S, YEAR_S = 1_735_689_600, 31_536_000
TIME_FORMAT = "%Y-%m-%d %H:%M:%S"

BRAND_STARTS = "Ash Bel Bram Cal Dun Elm Fair Glen Hal Ivy Kel Lang Mar Nor Oak Pen Quin Ros Sel Thorn Ul Ver Wil Yar"
BRAND_ENDS = "bourne brook by combe croft dale den field ford gate ham holt hurst ley mere mont ridge stead ton wick"
RANGES = "Organic Classic Premium Everyday Finest Family Original Essential Select Traditional Signature Value Deluxe"
GIVEN_NAMES = "Ada Ben Chen Dara Eli Fang Gus Hana Ivan Jun Kofi Lena Mei Noor Omar Pia Ravi Sara Tom Uma Wei Zoe"
FAMILY_NAMES = "Adams Brown Costa Diaz Evans Fischer Gupta Huang Ito Jones Kim Li Moreau Novak Okafor Patel Wang Zhang"


def write_shop(folder: Path, lines: int = 15_000_000, products: int = PRODUCTS) -> None:
    """Products `p0`..., customers `c0`... (one for each 15 lines), insurance, policies and a year of purchases."""
    random = np.random.default_rng(0)
    customers = lines // LINES_A_CUSTOMER
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(DATA / "demo" / "insurance.csv", folder)
    _products(random, products).write_csv(folder / "products.csv")
    people = _customers(random, customers)
    people.write_csv(folder / "customers.csv")
    _policies(random, people).write_csv(folder / "policies.csv")
    with (folder / "purchases.csv").open("wb") as file:
        for start in range(0, lines, BATCH):
            orders = np.arange(start, min(start + BATCH, lines)) // LINES_AN_ORDER
            rows = _purchases(random, orders, lines // LINES_AN_ORDER, customers, products)
            rows.write_csv(file, include_header=start == 0, datetime_format=TIME_FORMAT)


def write_transcripts(folder: Path) -> None:
    """Adds the demo's talks with agents. One that ends in a sale goes to a policyholder, days before their policy."""
    random = np.random.default_rng(1)
    policies = pl.read_csv(folder / "policies.csv", try_parse_dates=True)
    talks = simulate_talks(demo_shoppers(count=TALKERS), random).head(policies.height)
    sales = policies.head(talks.height)
    anyone = _ids("c", random.integers(policies.height * CUSTOMERS_A_POLICY, size=talks.height))
    talks = talks.with_columns(
        customer_id=sales["customer_id"].zip_with(talks["buys"], anyone),
        day=sales["starts"].dt.epoch("d") - DAYS_TO_POLICY + pl.col("day") % 1,
    )
    lines = simulate_transcripts(load_world(), talks, random).join(talks, "row", maintain_order="left")
    time = pl.from_epoch((pl.col("day") * SECONDS_A_DAY).cast(pl.Int64))
    rows = lines.select("customer_id", "speaker", "text", time=time, conversation_id=pl.format("talk-{}", "row"))
    rows.write_csv(folder / "transcripts.csv", datetime_format=TIME_FORMAT)


def _products(random: np.random.Generator, count: int) -> pl.DataFrame:
    kinds = pl.read_csv(DATA / "demo" / "products.csv")
    brand = _any(random, BRAND_STARTS, count) + _any(random, BRAND_ENDS, count)
    name = brand + " " + _any(random, RANGES, count) + " "
    return kinds[random.integers(len(kinds), size=count)].with_columns(
        (pl.col("price", "cost") * pl.Series(random.uniform(0.7, 1.8, count))).round(2),
        id=_ids("p", np.arange(count)),
        name=name + pl.col("name").str.to_lowercase(),
        name_zh=brand + pl.col("name_zh"),
        aliases=None,
        stock=random.integers(200, size=count),
    )


def _customers(random: np.random.Generator, count: int) -> pl.DataFrame:
    ids = _ids("c", np.arange(count))
    return pl.select(
        id=ids,
        name=_any(random, GIVEN_NAMES, count) + " " + _any(random, FAMILY_NAMES, count),
        email=ids + "@example.com",
        birth_date=_days_after(date(1945, 1, 1), random.integers(60 * 365, size=count)),
        region=_any(random, "north south east west", count),
        language=_any(random, "en en en zh", count),
        agent_id=_ids("a", random.integers(500, size=count)),
        marketing_consent=random.random(count) < 0.6,
    )


def _policies(random: np.random.Generator, people: pl.DataFrame) -> pl.DataFrame:
    """Every other policy is the speciality of the customer's agent, so that there is something to learn."""
    plans, count = pl.read_csv(DATA / "demo" / "insurance.csv"), people.height // CUSTOMERS_A_POLICY
    starts = _days_after(date(2025, 1, 1), random.integers(365, size=count))
    chosen = random.integers(len(plans), size=count)
    holders = people[random.choice(people.height, count, replace=False)]
    chosen[::2] = holders["agent_id"].rank("dense").to_numpy()[::2] % len(plans)
    return plans[chosen].select(
        "premium", customer_id=holders["id"], insurance_id="id", starts=starts, ends=starts.dt.offset_by("1y")
    )


def _purchases(
    random: np.random.Generator, orders: np.ndarray, all_orders: int, customers: int, products: int
) -> pl.DataFrame:
    """In order of time, as a till exports them, so that each customer's lines are spread over the whole file."""
    buyers = random.integers(customers, size=orders[-1] - orders[0] + 1)
    return pl.select(
        customer_id=_ids("c", buyers[orders - orders[0]]),
        product_id=_ids("p", (random.random(len(orders)) ** 3 * products).astype(int)),  # a few sell most
        time=pl.Series((YEAR_2025_S + orders * YEAR_S // all_orders) * 1000).cast(pl.Datetime("ms")),
        quantity=random.integers(1, 5, size=len(orders)),
        amount=random.integers(50, 2000, size=len(orders)) / 100,
        order_id=orders,
    )


def _any(random: np.random.Generator, words: str, count: int) -> pl.Series:
    return pl.Series(words.split()).gather(random.integers(len(words.split()), size=count))


def _ids(letter: str, numbers: np.ndarray) -> pl.Series:
    return letter + pl.Series(numbers).cast(pl.String)


def _days_after(first: date, days: np.ndarray) -> pl.Series:
    return pl.Series(np.datetime64(first) + days)


if __name__ == "__main__":
    write_shop(Path(sys.argv[1]))
    write_transcripts(Path(sys.argv[1]))
