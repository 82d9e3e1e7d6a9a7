"""Times `tact import` on simulated purchase lines, and on ten times as many.

    python -m benchmarks.importing [--lines 1500000] [--database-url URL]

The lines are in order of time, as a till exports them, so each customer's are spread over the whole file. Meanwhile
this process writes to the same database as a turn would, and notes how long it has to wait.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from tact.assistant.settings import Settings
from tact.assistant.shop import Shop, set_property

LINES_A_CUSTOMER = 15
PRODUCTS = 100_000
BATCH = 500_000
YEAR_2025_S, YEAR_S = 1_735_689_600, 31_536_000


def write_purchases(file: Path, lines: int) -> None:
    import numpy as np
    import polars as pl

    random = np.random.default_rng(0)
    with file.open("wb") as out:
        for start in range(0, lines, BATCH):
            order = np.arange(start, min(start + BATCH, lines)) // 3
            columns = {
                "customer_id": order * 2_654_435_761 % (lines // LINES_A_CUSTOMER + 7),
                "product_id": random.integers(PRODUCTS, size=len(order)),
                "time": (YEAR_2025_S + order * 3 * YEAR_S // lines) * 1000,
                "quantity": random.integers(1, 5, size=len(order)),
                "amount": random.integers(50, 2000, size=len(order)) / 100,
                "order_id": order,
            }
            pl.DataFrame(columns).with_columns(
                pl.format("c{}", "customer_id").alias("customer_id"),
                pl.format("p{}", "product_id").alias("product_id"),
                pl.col("time").cast(pl.Datetime("ms")),
            ).write_csv(out, include_header=start == 0, datetime_format="%Y-%m-%d %H:%M:%S")


def measure(name: str, shop: Shop, file: Path) -> tuple[float, float]:
    """Prints one import's figures, and returns its seconds and megabytes."""
    command = [str(Path(sys.executable).with_name("tact")), "import", str(file)]
    environment = os.environ | {"TACT_HOME": str(shop.home), "TACT_DATABASE_URL": shop.settings.database_url or ""}
    began, longest_wait = time.monotonic(), 0.0
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        asked = time.monotonic()
        with shop.db.write() as connection:
            set_property(connection, "benchmark", str(asked))
        longest_wait = max(longest_wait, time.monotonic() - asked)
        time.sleep(0.1)
    seconds, (_, status, usage) = time.monotonic() - began, ended
    if status:
        raise SystemExit("The import failed.")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    cpu = usage.ru_utime + usage.ru_stime
    print(
        f"{name}: {seconds:.1f} s ({cpu:.1f} s of CPU), {megabytes:.0f} MB; a write waited {longest_wait:.2f} s at most"
    )
    return seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_500_000)
    parser.add_argument("--database-url", help="An empty PostgreSQL database, for the smaller size only")
    parser.add_argument("--small-only", action="store_true")
    arguments = parser.parse_args()
    figures = []
    for lines in [arguments.lines, arguments.lines * 10][: 1 if arguments.small_only or arguments.database_url else 2]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "purchases.csv")
            # In another process, since a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                pool.submit(write_purchases, file, lines).result()
            shop = Shop(Settings(home=Path(folder, "home"), database_url=arguments.database_url))
            figures.append(measure(f"{lines:,} lines", shop, file))
            if lines == arguments.lines:
                measure("the same again", shop, file)
            shop.db.close()
    if len(figures) == 2:
        (seconds, megabytes), (more_seconds, more_megabytes) = figures
        print(f"Ten times: {more_seconds / seconds:.1f} x the time, {more_megabytes / megabytes:.2f} x the memory")


if __name__ == "__main__":
    main()
