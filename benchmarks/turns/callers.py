"""Sends turns to a bot over REST and times them."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass

import aiohttp
import numpy as np
import uvloop

from benchmarks.turns.bots import Bot

Conversation = tuple[str, Sequence[str]]  # a customer, and what they say


@dataclass(frozen=True)
class Timing:
    turn_seconds: list[float]
    wall_seconds: float

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.turn_seconds + other.turn_seconds, self.wall_seconds + other.wall_seconds)

    @property
    def turns_a_second(self) -> float:
        return len(self.turn_seconds) / self.wall_seconds

    def ms(self, percentile: float = 50) -> float:
        return float(np.percentile(self.turn_seconds, percentile)) * 1000


def play(bot: Bot, conversations: Sequence[Conversation], callers: int) -> Timing:
    """Each caller takes the next conversation, and waits for each reply. Any failed turn stops the benchmark."""
    waiting, seconds = iter(conversations), []

    async def call(session: aiohttp.ClientSession) -> None:
        for customer, lines in waiting:
            for line in lines:
                sent = time.perf_counter()
                async with session.post("/webhooks/rest/webhook", json={"sender": customer, "message": line}) as reply:
                    await reply.read()
                seconds.append(time.perf_counter() - sent)

    async def call_all() -> None:
        headers = {"Authorization": f"Bearer {bot.key}"}
        async with aiohttp.ClientSession(bot.url, headers=headers, raise_for_status=True) as session:
            await asyncio.gather(*(call(session) for _ in range(callers)))

    started = time.perf_counter()
    uvloop.run(call_all())
    return Timing(seconds, time.perf_counter() - started)
