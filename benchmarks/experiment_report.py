"""Times `tact experiment report` over a million simulated decisions, from the start of the command.

python -m benchmarks.experiment_report [HOME]    A named home is filled once and kept.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

import numpy as np
import polars as pl

from tact.assistant import clock
from tact.assistant.experiments import lifecycle
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_adds
from tact.assistant.store.frames import insert_frame
from tact.assistant.store.offer_tables import asked_products, assignments, decisions
from tact.assistant.store.shop_tables import purchases

DECISIONS, CUSTOMERS, PRODUCTS, PURCHASES, DAYS = 1_000_000, 200_000, 5000, 2_000_000, 28
NAME = "million"


def fill(shop: Shop) -> None:
    random, start = np.random.default_rng(0), clock.now() - timedelta(days=DAYS)
    lifecycle.start(shop, NAME, ["never", "always"], start, simulated=True)

    def events(count: int) -> pl.DataFrame:
        drawn = {
            "customer": random.integers(CUSTOMERS, size=count),
            "product": random.integers(PRODUCTS, size=count),
            "after": np.sort(random.integers(DAYS * 86_400 * 10**6, size=count)),
            "luck": random.random(count),
        }
        return pl.DataFrame(drawn).select(
            "luck",
            customer_id=pl.format("c{}", "customer"),
            product_id=pl.format("p{}", "product"),
            time=start + pl.duration(microseconds="after"),
            arm=pl.when(pl.col("customer") % 2 == 1).then(pl.lit("always")).otherwise(pl.lit("never")),
            turn_id=pl.int_range(count).cast(pl.String).str.zfill(32),
        )

    asks, shown = events(DECISIONS), pl.col("arm") == "always"
    fixed = {"experiment": NAME, "channel": "web", "intent": "ask_price", "kind": "add_to_list", "proposals": "[]"}
    log = asks.with_columns(
        **{name: pl.lit(value) for name, value in fixed.items()},
        session_id="turn_id",
        asked_product_id="product_id",
        shown=shown,
        probability=shown.cast(pl.Float64),
        reason=pl.when(shown).then(pl.lit("shown")).otherwise(pl.lit("never")),
        outcome=pl.when(shown & (pl.col("luck") < 0.12)).then(pl.lit("accepted")),
    )
    enrolled = asks.group_by("customer_id", "arm").agg(pl.col("time").min(), prior_purchases=pl.len())
    first_asked = asks.group_by("customer_id", "product_id").agg(pl.col("time").min())
    rows = {
        decisions: log.drop("luck"),
        list_adds: asks.filter(pl.col("luck") < 0.1 + 0.02 * shown).drop("luck", "arm"),
        purchases: events(PURCHASES).select("customer_id", "time", "product_id").sort("customer_id", "time"),
        asked_products: first_asked.sort("customer_id", "product_id").with_columns(experiment=pl.lit(NAME)),
        assignments: enrolled.with_columns(experiment=pl.lit(NAME), phase=0, asked="time", prior_habit=0),
    }
    with shop.db.write() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -1000000")
        for table, frame in rows.items():
            insert_frame(connection, table, frame)


def main(home: Path) -> None:
    if not (home / "tact.db").exists():
        shop = Shop(Settings(home=home))
        fill(shop)
        shop.db.close()
    command = [Path(sys.executable).with_name("tact"), "experiment", "report", NAME, "--json"]
    began = time.perf_counter()
    output = subprocess.run(command, env=os.environ | {"TACT_HOME": str(home)}, stdout=subprocess.PIPE, check=True)
    seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    counted = sum(arm["decisions"] for arm in json.loads(output.stdout)["arms"].values())
    print(f"A report over {counted:,} decisions: {seconds:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of CPU)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
