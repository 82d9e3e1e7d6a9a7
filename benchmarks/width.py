"""Times each feature through the interface that users call. `python -m benchmarks.width HOME [FEATURE...]`.

It trains in that home and adds to it, so give it one made for the purpose: see docs/benchmarks/speed.md.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx
import polars as pl
from sqlalchemy import select
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient

from benchmarks.turns import bots
from benchmarks.turns.callers import Conversation, play
from benchmarks.turns.script import Script
from tact.assistant import clock
from tact.assistant.gateway.keys import Role, temporary_key
from tact.assistant.runtime.listening import LOOPBACK, free_port
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import purchases

ROWS, TURNS = 10_000, 500
CONSOLE_PAGES = ("", "/experiments", "/conversations", "/leads", "/unanswered", "/models")


def row(feature: str, figure: str) -> None:
    print(f"| {feature} | {figure} |", flush=True)


def command(shop: Shop, *words: str | Path, stdin: str = "") -> None:
    tact, variables = Path(sys.executable).with_name("tact"), os.environ | {"TACT_HOME": str(shop.home)}
    started = time.perf_counter()
    subprocess.run([tact, *words], env=variables, input=stdin.encode(), stdout=subprocess.DEVNULL, check=True)
    name = " ".join(word for word in words if isinstance(word, str))
    row(f"`tact {name}`", f"{time.perf_counter() - started:,.1f} s")


def recent_pairs(shop: Shop) -> pl.DataFrame:
    """Customers with products that they have bought, as of now."""
    with shop.db.read() as connection:
        pairs = connection.execute(select(*purchases.c["customer_id", "product_id"]).limit(ROWS)).all()
    frame = pl.DataFrame(list(map(tuple, pairs)), ["customer_id", "product_id"], orient="row")
    return frame.with_columns(time=pl.lit(clock.now().isoformat()))


def small_commands(shop: Shop, scratch: Path) -> None:
    command(shop, "--help")
    command(shop, "status")
    command(shop, "chat", stdin="what is on my list")


def files(shop: Shop, scratch: Path) -> None:
    pairs = recent_pairs(shop)
    pairs.with_columns(question=pl.format("is {} fresh", "product_id")).write_csv(scratch / "questions.csv")
    command(shop, "score", "questions", scratch / "questions.csv")
    pairs.write_csv(scratch / "purchases.csv")
    command(shop, "import", scratch / "purchases.csv")


def recommendations(shop: Shop, scratch: Path) -> None:
    for goods in ("products", "insurance"):
        command(shop, "recommend", goods, "--top", "5")


async def wyoming_seconds(port: int, conversation: Conversation) -> list[float]:
    seconds = []
    for line in conversation[1]:
        started = time.perf_counter()
        async with AsyncTcpClient(LOOPBACK, port) as client:
            await client.write_event(Transcript(line).event())
            await client.read_event()
        seconds.append(time.perf_counter() - started)
    return seconds


def serving(shop: Shop, scratch: Path) -> None:
    script, port = Script(shop), free_port()
    (spoken,) = script.conversations(TURNS, length=TURNS)
    with bots.tact(shop, wyoming_port=str(port), wyoming_customer=spoken[0]) as tact:
        row("`tact serve`, until ready", f"{tact.start_s:.1f} s")
        play(tact, script.conversations(100), 1)
        timing = play(tact, script.conversations(TURNS), 1)
        row("A REST turn, p50 and p95", f"{timing.ms():.1f} and {timing.ms(95):.1f} ms")
        row("A Wyoming turn, p50", f"{statistics.median(asyncio.run(wyoming_seconds(port, spoken))) * 1000:.1f} ms")
        experiment = f"width-{port}"
        command(shop, "experiment", "start", experiment, "--arms", "never,model")
        play(tact, script.conversations(TURNS), 16)
        with temporary_key(shop, Role.OPERATOR) as key:
            console = httpx.Client(headers={"Authorization": f"Bearer {key}"}, timeout=60, trust_env=False)
            pages = (*CONSOLE_PAGES, f"/experiments/{experiment}")
            waits = {page: console.get(f"{tact.url}/console{page}").raise_for_status().elapsed for page in pages}
        slowest = max(waits, key=waits.__getitem__)
        row(f"The slowest console page (/console{slowest})", f"{waits[slowest].total_seconds():.2f} s")
        row("Memory while serving", f"{tact.memory_mb():,.0f} MB")
        command(shop, "experiment", "report", experiment)
        command(shop, "experiment", "stop", experiment)


FEATURES: dict[str, Callable[[Shop, Path], None]] = {
    "train": lambda shop, _: command(shop, "train"),
    "commands": small_commands,
    "serving": serving,
    "files": files,
    "recommend": recommendations,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for feature in sys.argv[2:] or FEATURES:
            FEATURES[feature](Shop(Settings(home=Path(sys.argv[1]))), Path(folder))
