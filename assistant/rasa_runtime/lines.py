"""How the gateway and its Rasa talk: JSON, one value a line, over a Unix socket. Both environments run this file.

    gateway: {"sender", "text", "metadata", "state"}
    Rasa:    {"call": ...}          for each action, as Rasa's action protocol has it
    gateway: [status, body]
    Rasa:    {"messages", "state"}

A connection carries one turn at a time. Two exchanges over HTTP would cost a turn more than its models do.
"""

import asyncio
import json
from typing import Any

LONGEST_LINE = 16 * 1024 * 1024


class Lines:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @property
    def is_open(self) -> bool:
        return not (self._reader.at_eof() or self._writer.is_closing())

    def send(self, value: Any) -> None:
        self._writer.write(f"{json.dumps(value)}\n".encode())

    async def receive(self) -> Any:
        """Raises `EOFError` if the other side has gone."""
        return json.loads(await self._reader.readuntil())

    def close(self) -> None:
        self._writer.close()
