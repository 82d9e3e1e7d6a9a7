"""One turn, whatever the channel."""

import asyncio
import dataclasses
import logging
import re
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from tact.assistant.errors import ConflictError, TactError, TooLargeError, TooManyError, UnavailableError
from tact.assistant.gateway import metrics
from tact.assistant.gateway.messages import Message, Reply
from tact.assistant.gateway.queues import CustomerQueues, RateLimit
from tact.assistant.gateway.rasa_client import RasaClient, RunAction
from tact.assistant.gateway.records import recorded_reply, reply_or_state, save_state
from tact.assistant.language.text import detect_language, language_of_tag
from tact.assistant.language.wording import say
from tact.assistant.logs import describe_fault
from tact.assistant.shop import Shop

logger = logging.getLogger(__name__)

MOST_TURNS_IN_PROGRESS = 256
# Rasa takes turns one by one. Those that wait here, and not inside it, can still be dropped when they are late.
TURNS_INSIDE_RASA = 16
OVERTIME_S = 5  # a replica that is silent this long past the deadline has frozen, and another may take its customer
FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.005, 0.25
UNPRINTABLE = re.compile("[\x00-\t\v-\x1f\x7f-\x9f\ud800-\udfff]")  # a pasted list keeps its line breaks

T = TypeVar("T")


class Gateway:
    def __init__(self, shop: Shop, rasa: RasaClient, run_action: RunAction) -> None:
        self.shop = shop
        self.rasa = rasa
        self._run_action = run_action
        self._rate = RateLimit(shop.settings.rate_limit)
        self._queues = CustomerQueues()
        self._room_in_rasa = asyncio.Semaphore(TURNS_INSIDE_RASA)
        self._in_progress: set[asyncio.Task[Reply]] = set()

    async def take_turn(self, message: Message) -> Reply:
        """The reply, or an apology marked `failed`, within the deadline. Raises `TactError` to refuse a message."""
        started = time.monotonic()
        message = self._admitted(message)
        if len(self._in_progress) >= MOST_TURNS_IN_PROGRESS:
            reply = apology(message)
        else:
            # A late turn is left to finish, so that the customer's next one does not overtake it.
            allowed = self.shop.settings.turn_deadline
            task = asyncio.create_task(self._in_order(message, deadline=started + allowed))
            self._in_progress.add(task)
            task.add_done_callback(self._in_progress.discard)
            await asyncio.wait([task], timeout=allowed)
            reply = task.result() if task.done() else apology(message)
        metrics.observe(message.channel, reply, time.monotonic() - started)
        return reply

    async def between_turns(self, customer_id: str, change: Callable[[], T]) -> T:
        """Runs `change` in a thread. A turn that overlapped it would write back the list that it read before."""
        deadline = time.monotonic() + self.shop.settings.turn_deadline
        if (result := await self._alone(customer_id, deadline, lambda: asyncio.to_thread(change))) is None:
            raise UnavailableError("The customer has a turn in progress. Try again in a moment.")
        return result

    def _admitted(self, message: Message) -> Message:
        limit = self.shop.settings.max_message_length
        if len(message.text) > limit:
            raise TooLargeError(f"The message has {len(message.text):,} characters; the limit is {limit:,}.")
        text = UNPRINTABLE.sub(" ", message.text).strip()
        if not text:
            raise TactError("The message is empty.")
        if message.channel != "shell":
            self._rate.spend(message.customer_id)
        return dataclasses.replace(message, text=text)

    async def _in_order(self, message: Message, deadline: float) -> Reply:
        try:
            return await self._alone(message.customer_id, deadline, lambda: self._answer(message)) or apology(message)
        except (ConflictError, TooManyError):
            raise
        except Exception as error:
            logger.error("Turn %s failed: %s", message.turn_id, describe_fault(error))
            return apology(message)

    async def _alone(self, customer_id: str, deadline: float, work: Callable[[], Awaitable[T]]) -> T | None:
        """Does `work` while no replica does any other for the customer. None if it could not begin in time."""
        lease_s, pause = self.shop.settings.turn_deadline + OVERTIME_S, FIRST_PAUSE_S
        async with self._queues.turn_of(customer_id):
            while True:
                async with self._room_in_rasa:
                    if time.monotonic() >= deadline:
                        return None
                    async with self.shop.db.lock(customer_id, lease_s) as is_ours:
                        if is_ours:
                            return await work()
                await asyncio.sleep(pause)  # for another replica, and without taking room from everybody else
                pause = min(2 * pause, LONGEST_PAUSE_S)

    async def _answer(self, message: Message) -> Reply:
        shop, read = self.shop, self.shop.db.reading
        if isinstance(found := await read(reply_or_state, shop, message), Reply):
            return found
        heard = await self.rasa.turn(message, found, self._run_action)
        reply = await read(recorded_reply, shop, message)
        if reply is None:
            # Rasa says nothing when an action fails. An erasure alone answers and leaves no record.
            spoken = Reply([_without_recipient(part) for part in heard.messages])
            return spoken if spoken.about else apology(message)
        if heard.state:
            await asyncio.to_thread(save_state, shop, message, heard.state)
        return reply


def apology(message: Message) -> Reply:
    language = detect_language(message.text, language_of_tag(message.language) or "en")
    about = {"turn_id": message.turn_id, "intent": None, "language": language, "expects_answer": False, "offer": None}
    return Reply([{"text": say("failed", language)}, {"custom": {"tact": about | {"failed": True}}}])


def _without_recipient(part: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in part.items() if name != "recipient_id"}
