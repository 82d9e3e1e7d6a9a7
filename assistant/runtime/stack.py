"""Starts everything that a turn needs: the actions in this process, and Rasa and the worker beside it."""

import asyncio
import contextlib
import gc
import logging
import os
import pkgutil
import signal
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import aiohttp
import uvloop

from tact.assistant.errors import TactError
from tact.assistant.gateway.rasa_client import RasaClient
from tact.assistant.gateway.turns import TURNS_INSIDE_RASA, Gateway
from tact.assistant.runtime.children import Child
from tact.assistant.runtime.housekeeping import expire_logs_hourly
from tact.assistant.runtime.listening import LOOPBACK, free_port
from tact.assistant.runtime.log_lines import start_logging
from tact.assistant.runtime.rasa_project import MODEL, rasa_command, rasa_variables
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.worker import wire

logger = logging.getLogger(__name__)

# Named rather than imported: the actions depend on the application, and not the other way round.
ACTION_RUNNER = "tact.actions.runner:ActionRunner"
THREADS = 2 * TURNS_INSIDE_RASA  # one for each turn's action, and as many for everything else
PROBE = aiohttp.ClientTimeout(total=2)
NO_ASKS = wire.encode([])

T = TypeVar("T")


@dataclass(frozen=True)
class Worker:
    """A shop whose settings point at a running worker."""

    shop: Shop
    answers: Callable[[], Awaitable[bool]]
    started: Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Stack:
    gateway: Gateway
    worker: Worker
    rasa: Child

    async def started(self) -> None:
        if not await self.rasa.first_start:
            raise TactError("Rasa did not start. Its own error is above.")
        await self.worker.started()
        gc.freeze()


@contextlib.asynccontextmanager
async def running_worker(settings: Settings) -> AsyncIterator[Worker]:
    """Starts a worker, unless the settings name one that runs elsewhere."""
    port = free_port()
    url = settings.worker_url or f"http://{LOOPBACK}:{port}"
    _require_web_address(url)
    shop = Shop(settings.model_copy(update={"worker_url": url}))
    async with contextlib.AsyncExitStack() as exits:
        exits.callback(shop.db.close)
        session = await exits.enter_async_context(aiohttp.ClientSession(timeout=PROBE))

        async def answers() -> bool:
            """An empty call, since mosec's front page answers for a stuck worker, and any web server has one."""
            try:
                async with session.post(url.rstrip("/") + wire.ROUTE, data=NO_ASKS, allow_redirects=False) as response:
                    return response.ok and await response.read() == NO_ASKS
            except (aiohttp.ClientError, TimeoutError):
                return False

        command = [sys.executable, "-P", "-m", "tact.assistant.worker", "--port", str(port)]
        child = Child("The worker", command, os.environ | {"TACT_HOME": str(settings.home)}, answers)

        async def started() -> None:
            if not await (answers() if settings.worker_url else child.first_start):
                logger.warning("The worker is not running. Until it is, offers that need a model are skipped.")

        if not settings.worker_url:
            await exits.enter_async_context(in_background(child.keep_running()))
        await exits.enter_async_context(in_background(expire_logs_hourly(shop)))
        yield Worker(shop, answers, started)


def _require_web_address(url: str) -> None:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not {"@", " "} & set(url):
            return
    raise TactError("The setting worker_url (TACT_WORKER_URL) is wrong: it must look like http://127.0.0.1:8000")


@contextlib.asynccontextmanager
async def running_stack(settings: Settings, project: Path) -> AsyncIterator[Stack]:
    """`project` is what `trained_project` gave. Await `started` before the first turn."""
    async with contextlib.AsyncExitStack() as exits:
        socket = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="tact-")), "rasa")
        client = exits.enter_context(contextlib.closing(RasaClient(socket)))
        command = [*rasa_command(settings, "tact_rasa"), str(project / MODEL), str(socket)]
        rasa = Child("Rasa", command, rasa_variables(settings), client.answers)
        await exits.enter_async_context(in_background(rasa.keep_running()))
        worker = await exits.enter_async_context(running_worker(settings))
        actions = await asyncio.to_thread(lambda: pkgutil.resolve_name(ACTION_RUNNER)(worker.shop))
        yield Stack(Gateway(worker.shop, client, actions.run), worker, rasa)


@contextlib.asynccontextmanager
async def in_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


def run_until_signal(main: Coroutine[Any, Any, T]) -> T | None:
    """Ctrl-C, SIGTERM or a closed terminal cancels `main`, once, so that it can stop what it started."""

    async def guarded() -> T | None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(THREADS))
        task = asyncio.create_task(main)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        with contextlib.suppress(asyncio.CancelledError):
            return await task
        return None

    start_logging()
    return uvloop.run(guarded())
