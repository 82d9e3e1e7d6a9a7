"""The gateway's side of `rasa_runtime/lines.py`."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from tact.assistant.gateway.messages import Message, Part
from tact.assistant.rasa_runtime.lines import LONGEST_LINE, Lines

# Rasa reads `/intent{"slot": ...}` as an order. A caller may not give one, so it hears "not understood" instead.
NOT_UNDERSTOOD = "/out_of_scope"
TURN_LIMIT_S, PROBE_LIMIT_S = 30, 5
# Rasa goes on from a failed action as from one that did nothing, but only after twenty lines of log. It is logged here.
NOTHING_DONE: tuple[int, dict[str, Any]] = (HTTPStatus.OK, {"events": [], "responses": []})

RunAction = Callable[[dict[str, Any]], Awaitable[tuple[int, dict[str, Any]]]]


class RasaReply(NamedTuple):
    messages: list[Part]
    state: dict[str, Any]


class RasaClient:
    def __init__(self, socket: Path) -> None:
        self._socket = socket
        self._idle: list[Lines] = []

    async def turn(self, message: Message, state: dict[str, Any], run_action: RunAction) -> RasaReply:
        metadata = {
            "turn_id": message.turn_id,
            "channel": message.channel,
            "voice": message.voice,
            "language": message.language,
        }
        async with asyncio.timeout(TURN_LIMIT_S):
            lines = await self._free_connection()
            try:
                lines.send(
                    {
                        "sender": message.customer_id,
                        "text": disarmed(message.text),
                        "state": state,
                        "metadata": metadata,
                    }
                )
                while "call" in (heard := await lines.receive()):
                    status, body = await run_action(heard["call"])
                    lines.send(NOTHING_DONE if status == HTTPStatus.INTERNAL_SERVER_ERROR else (status, body))
            except BaseException:
                lines.close()
                raise
        self._idle.append(lines)
        return RasaReply(**heard)

    async def answers(self) -> bool:
        try:
            async with asyncio.timeout(PROBE_LIMIT_S):
                with contextlib.closing(await self._connect()) as lines:
                    lines.send({})
                    await lines.receive()
        except (OSError, EOFError):
            return False
        return True

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    async def _free_connection(self) -> Lines:
        if self._idle and not self._idle[-1].is_open:  # they lead to a Rasa that has since been restarted
            self.close()
        return self._idle.pop() if self._idle else await self._connect()

    async def _connect(self) -> Lines:
        return Lines(*await asyncio.open_unix_connection(self._socket, limit=LONGEST_LINE))


def disarmed(text: str) -> str:
    return NOT_UNDERSTOOD if text.lstrip().startswith("/") else text
