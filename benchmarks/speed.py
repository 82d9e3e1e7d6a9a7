"""Tact, with every model on, beside a stock Rasa bot that runs none: `make bench`."""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.turns import bots
from benchmarks.turns.bots import Bot
from benchmarks.turns.callers import Conversation, Timing, play
from benchmarks.turns.script import Script
from tact.assistant.encoder import load_encoder
from tact.assistant.runtime.demo_loading import load_demo
from tact.assistant.runtime.rasa_project import trained_project
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

ROUNDS = 3  # the bots alternate, so that a slow spell of the machine falls on both
CALLERS = 16
LONG = 620
EARLY, LATE = slice(0, 40), slice(LONG - 40, LONG)
LONG_CONVERSATIONS = 8  # in one, the mix of messages moves Tact's ratio by a tenth either way


def compare(pair: Sequence[Bot], scripts: Sequence[Script], turns: int, callers: int) -> list[Timing]:
    totals = [Timing([], 0) for _ in pair]
    for _ in range(ROUNDS):
        for side, (bot, script) in enumerate(zip(pair, scripts, strict=True)):
            totals[side] += play(bot, script.conversations(turns), callers)
    return totals


def row(measure: str, tact: float, peer: float, digits: int = 1) -> None:
    print(f"| {measure} | {tact:,.{digits}f} | {peer:,.{digits}f} | {tact / peer:.2f} |")


def percentiles(measure: str, timings: list[Timing]) -> None:
    for percentile in (50, 95, 99):
        row(f"{measure}, p{percentile} (ms)", *(timing.ms(percentile) for timing in timings))


def early_and_late_ms(bot: Bot, conversations: Sequence[Conversation]) -> tuple[float, float]:
    seconds = np.array([play(bot, [conversation], 1).turn_seconds for conversation in conversations])
    return np.median(seconds[:, EARLY]) * 1000, np.median(seconds[:, LATE]) * 1000


def where_time_goes(tact: Bot, script: Script, encode: Callable[[list[str]], object]) -> None:
    conversations = script.conversations(1000)
    before = tact.cpu_seconds()
    turns = len(play(tact, conversations, 1).turn_seconds)
    used = {part: seconds - before[part] for part, seconds in tact.cpu_seconds().items()}
    started = time.process_time()
    encode([line for _, lines in conversations for line in lines])
    used["of Rasa's, the text encoder"] = time.process_time() - started
    print("\n| Part of Tact | CPU time a turn (ms) |\n|---|---|")
    for part, seconds in used.items():
        print(f"| {part} | {seconds / turns * 1000:.2f} |")


def main(scratch: Path) -> None:
    shop = Shop(Settings(home=scratch / "home"))
    trained_project(shop.settings)
    load_demo(shop)
    scripts = Script(shop), Script(shop)  # seeded, so both bots get the same turns
    with bots.stock_rasa(shop.settings, scratch) as peer, bots.tact(shop) as tact:
        pair = (tact, peer)
        compare(pair, scripts, turns=20, callers=1)  # warms both up
        print("| Measure | Tact | Stock Rasa | Ratio |\n|---|---|---|---|")
        percentiles("One caller", compare(pair, scripts, turns=100, callers=1))
        busy = compare(pair, scripts, turns=400, callers=CALLERS)
        row(f"Turns a second, {CALLERS} callers", *(timing.turns_a_second for timing in busy))
        percentiles(f"{CALLERS} callers", busy)
        long = scripts[0].conversations(LONG * LONG_CONVERSATIONS, length=LONG)
        early, late = np.transpose([early_and_late_ms(tact, long), early_and_late_ms(peer, long[:1])])
        row("Turns 1-40 of a conversation, p50 (ms)", *early)
        row("Turns 581-620, p50 (ms)", *late)
        row("Late against early", *(late / early), digits=2)
        row("Memory (MB)", *(bot.memory_mb() for bot in pair), digits=0)
        row("Start-up (s)", *(bot.start_s for bot in pair))
        where_time_goes(tact, scripts[0], load_encoder(shop.settings).encode)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
