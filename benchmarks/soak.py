"""The whole stack's memory over 100,000 turns from 10,000 customers. `python -m benchmarks.soak [TURNS]`."""

import sys
import tempfile
from pathlib import Path

import polars as pl

from benchmarks.turns import bots
from benchmarks.turns.callers import play
from benchmarks.turns.script import Script
from tact.assistant.importing import import_frames
from tact.assistant.runtime.demo_loading import load_demo
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

NEWCOMERS = 8000  # beside the demo's 2,000
STEPS, CALLERS = 10, 16


def main(home: Path, turns: int = 100_000) -> None:
    shop = Shop(Settings(home=home))
    load_demo(shop)
    newcomers = pl.DataFrame({"id": [f"newcomer-{number}" for number in range(NEWCOMERS)], "marketing_consent": "yes"})
    import_frames(shop, {"customers": newcomers})
    script = Script(shop)
    with bots.tact(shop) as tact:
        print("| Turns | Memory (MB) | Turns a second |\n|---|---|---|")
        print(f"| 0 | {tact.memory_mb():,.0f} | |", flush=True)
        for step in range(1, STEPS + 1):
            rate = play(tact, script.conversations(turns // STEPS), CALLERS).turns_a_second
            print(f"| {step * turns // STEPS:,} | {tact.memory_mb():,.0f} | {rate:.0f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *map(int, sys.argv[1:]))
