"""Tact as a Home Assistant conversation agent. Wyoming has no authentication, so it speaks for one customer only."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator
from importlib.metadata import version
from typing import Any

from wyoming.asr import Transcript
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.handle import Handled, NotHandled
from wyoming.info import Attribution, Describe, HandleModel, HandleProgram, Info
from wyoming.ping import Ping, Pong

from tact.assistant.errors import TactError
from tact.assistant.gateway.messages import Message
from tact.assistant.gateway.turns import Gateway
from tact.assistant.language.lexicon import LANGUAGES

MAX_EVENT_BYTES = 64 * 1024
IDLE_S = 300


class _BoundedReader(asyncio.StreamReader):
    """The library would read any length that a client announces."""

    async def readexactly(self, n: int) -> bytes:
        if n > MAX_EVENT_BYTES:
            raise ValueError("The event is too large.")
        return await super().readexactly(n)


@contextlib.asynccontextmanager
async def serving_wyoming(gateway: Gateway, customer_id: str, listener: socket.socket) -> AsyncIterator[None]:
    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # Whatever is not Wyoming ends the connection; the protocol has no way to say more.
        malformed = (KeyError, TypeError, AttributeError, RecursionError, EOFError)
        with contextlib.closing(writer), contextlib.suppress(OSError, *malformed):
            while event := await asyncio.wait_for(async_read_event(reader), IDLE_S):
                if response := await _respond(gateway, customer_id, event):
                    await async_write_event(response, writer)

    def connection() -> asyncio.StreamReaderProtocol:
        return asyncio.StreamReaderProtocol(_BoundedReader(MAX_EVENT_BYTES), converse)

    with contextlib.closing(await asyncio.get_running_loop().create_server(connection, sock=listener)):
        yield


async def _respond(gateway: Gateway, customer_id: str, event: Event) -> Event | None:
    if Describe.is_type(event.type):
        return _description().event()
    if Ping.is_type(event.type):
        return Pong(Ping.from_event(event).text).event()
    if not Transcript.is_type(event.type):
        return None
    heard = Transcript.from_event(event)
    message = Message(customer_id, heard.text, "wyoming", voice=True, language=heard.language)
    try:
        reply = await gateway.take_turn(message)
    except TactError as error:
        return NotHandled(str(error)).event()
    if reply.failed:
        return NotHandled(reply.text).event()
    return Handled(reply.text, continue_conversation=reply.about["expects_answer"]).event()


def _description() -> Info:
    made_by = Attribution(name="Tact", url="")
    about: dict[str, Any] = {"attribution": made_by, "installed": True, "version": version("tact-assistant")}
    model = HandleModel("tact", description="Product questions and a shopping list", languages=list(LANGUAGES), **about)
    return Info(handle=[HandleProgram("Tact", description="A shop assistant", models=[model], **about)])
