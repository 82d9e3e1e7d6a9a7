"""Plays conversations through the real gateway, Rasa, actions and worker."""

import contextlib
import re
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

from tact.assistant.checking.copies import copy_catalogue, copy_customer
from tact.assistant.checking.scripts import Script, Step
from tact.assistant.customers import require_customer
from tact.assistant.gateway.messages import Message, Reply
from tact.assistant.gateway.turns import Gateway
from tact.assistant.insurance.leads import open_leads
from tact.assistant.lists import read_list
from tact.assistant.runtime.programs import ready_gateway
from tact.assistant.runtime.rasa_project import trained_project
from tact.assistant.shop import Shop

CHANNEL = "rest"


async def play(shop: Shop, scripts: Sequence[Script], customer: str | None) -> AsyncIterator[str | None]:
    """For each conversation, its first fault, or None. `customer` speaks where a conversation names nobody."""
    async with contextlib.AsyncExitStack() as exits:
        home = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="tact-check-")))
        # No rate limit and no holdout: a check must not depend on its pace, or on the id that a copy gets.
        apart = {"home": home, "database_url": None, "worker_url": None, "rate_limit": 0, "holdout": 0}
        copy = Shop(shop.settings.model_copy(update=apart))
        exits.callback(copy.db.close)
        copy_catalogue(shop, copy)
        for number, script in enumerate(scripts):
            if speaker := script.customer or customer:
                require_customer(shop, speaker)
                copy_customer(shop, copy, speaker, f"check-{number}")
        player = _Player(copy, await exits.enter_async_context(contextlib.AsyncExitStack()))
        await player.restart()
        for number, script in enumerate(scripts):
            yield await player.first_fault(script, f"check-{number}")


class _Player:
    _gateway: Gateway

    def __init__(self, shop: Shop, running: contextlib.AsyncExitStack) -> None:
        self._shop, self._running = shop, running
        self._project = trained_project(shop.settings)

    async def restart(self) -> None:
        await self._running.aclose()
        self._gateway = await self._running.enter_async_context(ready_gateway(self._shop.settings, self._project))

    async def first_fault(self, script: Script, customer_id: str) -> str | None:
        for step in script.turns:
            if step.restart:
                await self.restart()
            served = self._gateway.shop
            served.settings = served.settings.model_copy(update={"offer_policy": script.offers})
            message = Message(customer_id, step.say, CHANNEL, voice=step.voice)
            reply = await self._gateway.take_turn(message)
            faults = list(faults_in(self._shop, customer_id, step, reply))
            if step.retry and await self._gateway.take_turn(message) != reply:
                faults.append("the retry got another reply")
            if faults:
                said = f"{' '.join(reply.lines)!r} ({reply.about['intent']})"
                return f"{script.name}: {step.say!r} got {said}: {'; '.join(faults)}"
        return None


def faults_in(shop: Shop, customer_id: str, step: Step, reply: Reply) -> Iterator[str]:
    text, about = " ".join(reply.lines), reply.about
    if reply.failed or not text:
        yield "the turn failed"
    yield from (f"it lacks /{pattern}/" for pattern in step.has if not re.search(pattern, text, re.IGNORECASE))
    yield from (f"it holds /{pattern}/" for pattern in step.lacks if re.search(pattern, text, re.IGNORECASE))
    with shop.db.read() as connection:
        rows = {row["product_id"] or row["name"].lower(): row["quantity"] for row in read_list(connection, customer_id)}
        leads = sorted(lead["insurance_id"] for lead in open_leads(connection, customer_id))
    readings: dict[str, tuple[object, object]] = {
        "intent": (step.intent, about["intent"]),
        "language": (step.language, about["language"]),
        "asks": (step.asks, about["expects_answer"]),
        "offer": (step.offer, about["offer"]["kind"] if about["offer"] else "none"),
        "list": (step.shopping_list, rows),
        "leads": (step.leads and sorted(step.leads), leads),
    }
    for name, (expected, found) in readings.items():
        if expected is not None and found != expected:
            yield f"{name} is {found}, not {expected}"
