"""What the commands that start Tact do, each until it is stopped."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator
from pathlib import Path

from tact.assistant.channels.shell import Shell
from tact.assistant.errors import TactError
from tact.assistant.gateway.app import gateway_app
from tact.assistant.gateway.turns import Gateway
from tact.assistant.runtime.listening import address_of, serving
from tact.assistant.runtime.stack import running_stack
from tact.assistant.settings import Settings
from tact.assistant.terminal import messages


async def serve(settings: Settings, project: Path, listener: socket.socket) -> None:
    async with running_stack(settings, project) as stack:
        app = gateway_app(stack.gateway, stack.worker.answers)
        async with serving(app, listener):
            await stack.started()
            app.state.started = True
            messages.print(f"Tact is ready at {address_of(listener)}")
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
