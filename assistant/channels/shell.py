"""Chat in a terminal, or from piped lines."""

import asyncio
import atexit
import sys
import termios
import threading
from collections.abc import Callable
from concurrent.futures import Future

from rich.console import Console

from tact.assistant.customers import require_customer
from tact.assistant.errors import TactError
from tact.assistant.gateway.messages import Message
from tact.assistant.gateway.turns import Gateway
from tact.assistant.offers import explain_last
from tact.assistant.terminal import messages

COMMANDS = "/why explains the last offer or silence, /customer ID changes who you are, and /quit leaves."

_replies = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


class Shell:
    def __init__(self, gateway: Gateway, customer_id: str) -> None:
        self._gateway = gateway
        self._customer_id = customer_id

    async def run(self) -> bool:
        """Talks until the input ends. False if a piped line got no proper answer."""
        interactive = sys.stdin.isatty()
        read_line = _terminal_reader() if interactive else _pipe_reader()
        if interactive:
            messages.print(COMMANDS, style="dim")
        all_answered = True
        while (line := await _in_daemon_thread(read_line, f"{self._customer_id}> ")) not in (None, "/quit"):
            try:
                if line:
                    await self._handle(line)
            except TactError as error:
                messages.print(f"tact: {error}")
                all_answered = False
        return all_answered or interactive

    async def _handle(self, line: str) -> None:
        shop = self._gateway.shop
        match line.split(maxsplit=1):
            case ["/why"]:
                _replies.print(explain_last(shop, self._customer_id), style="dim")
            case ["/customer", customer_id]:
                require_customer(shop, customer_id)
                self._customer_id = customer_id
            case [command, *_] if command.startswith("/"):
                raise TactError(COMMANDS)
            case _:
                reply = await self._gateway.take_turn(Message(self._customer_id, line, "shell"))
                if reply.failed:
                    raise TactError(reply.text)
                _replies.print("\n".join(reply.lines), style="cyan")


def _terminal_reader() -> Callable[[str], str | None]:
    import readline  # noqa: F401  (gives `input` history and editing)

    # Ctrl-C leaves `input` waiting in its thread, with the terminal's echo off.
    atexit.register(termios.tcsetattr, sys.stdin, termios.TCSADRAIN, termios.tcgetattr(sys.stdin))

    def read(prompt: str) -> str | None:
        try:
            return input(prompt).strip()
        except EOFError:
            return None

    return read


def _pipe_reader() -> Callable[[str], str | None]:
    # Not sys.stdin itself, whose lock Python takes on exit, when a thread may still be waiting for a line.
    pipe = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    return lambda _: line.strip() if (line := pipe.readline()) else None


async def _in_daemon_thread(read: Callable[[str], str | None], prompt: str) -> str | None:
    """Unlike `asyncio.to_thread`, this does not make the process wait for a line before it can exit."""
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()
    threading.Thread(target=lambda: line.set_result(read(prompt)), daemon=True).start()
    return await asyncio.wrap_future(line)
