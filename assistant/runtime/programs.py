"""What the commands that start Tact do, each until it is stopped."""

import asyncio
import contextlib
import pkgutil
import socket
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from tact.assistant.api.app import gateway_app
from tact.assistant.channels.shell import Shell
from tact.assistant.channels.wyoming import serving_wyoming
from tact.assistant.errors import TactError
from tact.assistant.gateway.turns import Gateway
from tact.assistant.runtime.listening import address_of, serving, tcp_socket
from tact.assistant.runtime.stack import running_stack, running_worker
from tact.assistant.settings import Settings
from tact.assistant.terminal import messages

PLUGIN_APP = "tact.actions.plugin_server:plugin_app"


async def serve(
    settings: Settings, project: Path, listener: socket.socket, when_ready: Callable[[], None] = lambda: None
) -> None:
    async with contextlib.AsyncExitStack() as exits:
        wyoming = _wyoming_listener(settings)
        stack = await exits.enter_async_context(running_stack(settings, project))
        app = gateway_app(stack.gateway, stack.worker.answers)
        await exits.enter_async_context(serving(app, listener))
        await stack.started()
        if wyoming:
            await exits.enter_async_context(serving_wyoming(stack.gateway, *wyoming))
        app.state.started = True
        messages.print(f"Tact is ready at {address_of(listener)}, with its API at /docs and its console at /console")
        when_ready()
        await asyncio.Event().wait()


def _wyoming_listener(settings: Settings) -> tuple[str, socket.socket] | None:
    if settings.wyoming_port is None:
        return None
    if not settings.wyoming_customer:
        raise TactError("Wyoming speaks for one customer: name them in TACT_WYOMING_CUSTOMER.")
    return settings.wyoming_customer, tcp_socket(settings.wyoming_host, settings.wyoming_port, "TACT_WYOMING_PORT")


@contextlib.asynccontextmanager
async def serving_plugin(settings: Settings, listener: socket.socket, forward_to: str | None) -> AsyncIterator[None]:
    """The actions and the worker, for a Rasa that someone else runs."""
    async with running_worker(settings) as worker:
        app = await asyncio.to_thread(lambda: pkgutil.resolve_name(PLUGIN_APP)(worker.shop, forward_to))
        await worker.started()
        async with serving(app, listener):
            yield


async def serve_actions(settings: Settings, listener: socket.socket, forward_to: str | None) -> None:
    async with serving_plugin(settings, listener, forward_to):
        messages.print(f"Tact's actions are ready at {address_of(listener)}/webhook")
        await asyncio.Event().wait()


@contextlib.asynccontextmanager
async def ready_gateway(settings: Settings, project: Path) -> AsyncIterator[Gateway]:
    """Everything but the HTTP server, for a channel in this process."""
    async with running_stack(settings, project) as stack:
        with messages.status("Starting Rasa and the worker"):
            await stack.started()
        yield stack.gateway


async def chat(settings: Settings, project: Path, customer_id: str) -> None:
    async with ready_gateway(settings, project) as gateway:
        if not await Shell(gateway, customer_id).run():
            raise TactError("Some lines were not answered.")
