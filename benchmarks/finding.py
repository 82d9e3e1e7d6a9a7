"""Time to load a large catalogue and to find a product in it. Names are simulated from SR28's, all different.

python -m benchmarks.finding DATA [PRODUCTS]
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl
import psutil

from benchmarks.catalogues import FRAMES, misspelled
from tact.assistant.catalog import choose, current_catalog
from tact.assistant.catalog.loading import read_catalog
from tact.assistant.importing import import_frames
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

QUESTIONS = 500
SYLLABLES = ["ka", "lo", "mi", "ra", "ven", "tor", "bel", "su", "nor", "di", "pa", "zel", "qui", "har"]
BROAD = ["milk", "cheese", "beef", "chicken", "bread", "rice", "juice", "soup", "oil", "cookies"]


def simulate(data: Path, count: int) -> pl.DataFrame:
    foods = pl.read_csv(data / "usda_sr28" / "abbrev.csv.gz", columns=["Long_Desc", "FdGrp_Desc"]).drop_nulls().rows()
    rng, products = random.Random(0), {}
    while len(products) < count:
        description, group = rng.choice(foods)
        food = " ".join(description.split(", ")[:2][::-1]).lower()
        products[f"{''.join(rng.choices(SYLLABLES, k=3)).title()} {food}"] = group
    sizes = [f"{rng.randrange(1, 20) * 50} g" for _ in products]
    return pl.DataFrame({"name": list(products), "category": list(products.values()), "size": sizes}).with_row_index(
        "id"
    )


def seconds(work: Callable[[], object]) -> float:
    """Of processor time, so that a busy machine changes the result little."""
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    products = simulate(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 100_000)
    rng = random.Random(1)
    names = rng.sample(products["name"].to_list(), QUESTIONS)
    ways = {
        "the full name": names,
        "without the brand": [name.partition(" ")[2] for name in names],
        "with a typo": [misspelled(name.lower(), rng) for name in names],
        "one broad word": rng.choices(BROAD, k=QUESTIONS),
    }
    with tempfile.TemporaryDirectory() as home:
        shop = Shop(Settings(home=Path(home)))
        import_frames(shop, {"products": products})
        before = psutil.Process().memory_info().rss
        loading = seconds(lambda: current_catalog(shop))
        print(f"Loading: {loading:.1f} s, {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB more in memory")
        catalog = current_catalog(shop)
        with shop.db.read() as connection:
            print(f"Reloading with the same names: {seconds(lambda: read_catalog(shop, connection, catalog)):.1f} s")
        for way, said in ways.items():
            finding, choosing = [], []
            for name in said:
                text, found = rng.choice(FRAMES).format(name), []
                finding.append(seconds(lambda: found.extend(catalog.find(text))))  # noqa: B023
                choosing.append(seconds(lambda: [choose(shop, "guest", each) for each in found if each.products]))  # noqa: B023
            find, pick = (np.percentile(times, [50, 99]) * 1000 for times in (finding, choosing))
            print(f"{way}: find {find[0]:.2f} ms, p99 {find[1]:.2f}; choose {pick[0]:.2f} ms, p99 {pick[1]:.2f}")


if __name__ == "__main__":
    main()
