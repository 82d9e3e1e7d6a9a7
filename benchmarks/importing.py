"""Times `tact import` on simulated purchase lines.

    python -m benchmarks.importing [--lines 1500000 15000000] [--keep FOLDER] [--database-url URL]

Meanwhile this process writes to the same database as a turn would, and notes how long it has to wait.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

from benchmarks.large_shop import write_shop
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop, set_property


def measure(name: str, shop: Shop, *files: Path) -> tuple[float, float]:
    """Prints one import's figures, and returns its seconds and megabytes."""
    command = [Path(sys.executable).with_name("tact"), "import", *files]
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
    figures = f"{seconds:.1f} s ({cpu:.1f} s of CPU), {megabytes:.0f} MB; a write waited {longest_wait:.2f} s at most"
    print(f"{name}: {figures}", flush=True)
    return seconds, megabytes


def import_shop(lines: int, settings: Settings, twice: bool) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder, closing((shop := Shop(settings)).db):
        # In another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(write_shop, Path(folder), lines).result()
        purchases = Path(folder, "purchases.csv")
        measure("The other tables", shop, *(file for file in Path(folder).iterdir() if file != purchases))
        figures = measure(f"{lines:,} lines", shop, purchases)
        if twice:
            measure("The same again", shop, purchases)
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs="+", default=[1_500_000, 15_000_000])
    parser.add_argument("--keep", type=Path, help="A new home, in which to leave the last shop")
    parser.add_argument("--database-url", help="An empty PostgreSQL database, for the last shop")
    arguments = parser.parse_args()
    figures: list[tuple[float, float]] = []
    for lines in arguments.lines:
        with tempfile.TemporaryDirectory() as scratch:
            last = lines == arguments.lines[-1]
            home, url = (arguments.keep, arguments.database_url) if last else (None, None)
            figures.append(import_shop(lines, Settings(home=home or scratch, database_url=url), twice=not figures))
    (seconds, megabytes), (more_seconds, more_megabytes) = figures[0], figures[-1]
    print(f"Last to first: {more_seconds / seconds:.1f} x the time, {more_megabytes / megabytes:.2f} x the memory")


if __name__ == "__main__":
    main()
