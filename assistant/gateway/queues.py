"""Who may take a turn, and when: one at a time for each customer, and never an endless queue."""

import asyncio
import contextlib
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from tact.assistant.errors import TooManyError

MINUTE = 60
WAITING_PER_CUSTOMER = 32


class RateLimit:
    """A bucket for each customer, which holds a minute's turns and refills evenly."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()  # turns left and when, oldest first

    def spend(self, customer_id: str, now: float | None = None) -> None:
        if not self._per_minute:
            return
        now = time.monotonic() if now is None else now
        while self._buckets and now - next(iter(self._buckets.values()))[1] >= MINUTE:
            self._buckets.popitem(last=False)  # full again, so as good as new
        left, then = self._buckets.get(customer_id, (self._per_minute, now))
        left = min(left + (now - then) * self._per_minute / MINUTE, self._per_minute)
        if left < 1:
            raise TooManyError(f"One customer may take {self._per_minute} turns a minute. Try again shortly.")
        self._buckets[customer_id] = (left - 1, now)
        self._buckets.move_to_end(customer_id)


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class CustomerQueues:
    def __init__(self) -> None:
        self._queues: dict[str, _Queue] = {}

    @contextlib.asynccontextmanager
    async def turn_of(self, customer_id: str) -> AsyncIterator[None]:
        queue = self._queues.setdefault(customer_id, _Queue())
        if queue.length >= WAITING_PER_CUSTOMER:
            raise TooManyError(f"One customer may have {WAITING_PER_CUSTOMER} messages waiting. Try again shortly.")
        queue.length += 1
        try:
            async with queue.lock:
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[customer_id]
