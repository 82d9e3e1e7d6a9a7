"""A turn in a large shop beside one in a small shop. `python -m benchmarks.two_shops SMALL_HOME LARGE_HOME`."""

import sys
from pathlib import Path

from benchmarks.speed import CALLERS, compare, percentiles, row
from benchmarks.turns import bots
from benchmarks.turns.script import Script
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop


def main(small: Shop, large: Shop) -> None:
    with bots.tact(large) as large_bot, bots.tact(small) as small_bot:
        pair, scripts = (large_bot, small_bot), (Script(large), Script(small))
        compare(pair, scripts, turns=20, callers=1)  # warms both up
        print("| Measure | Large shop | Small shop | Ratio |\n|---|---|---|---|")
        percentiles("One caller", compare(pair, scripts, turns=300, callers=1))
        busy = compare(pair, scripts, turns=400, callers=CALLERS)
        row(f"Turns a second, {CALLERS} callers", *(timing.turns_a_second for timing in busy))
        row("Memory (MB)", *(bot.memory_mb() for bot in pair), digits=0)
        row("Start-up (s)", *(bot.start_s for bot in pair))


if __name__ == "__main__":
    main(*(Shop(Settings(home=Path(home))) for home in sys.argv[1:]))
