"""Serving ASGI applications side by side in one event loop."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from tact.assistant.errors import TactError

LOOPBACK = "127.0.0.1"
GRACE_S = 10
KEEP_ALIVE_S = 75  # longer than clients and proxies keep an idle connection, so that they close it first
SWEEP_TICKS = 300  # uvicorn ticks ten times a second, so a caller has 30 to 60 seconds to send a request


def tcp_socket(host: str, port: int, option: str = "--port") -> socket.socket:
    """Bound before anything slow starts, so that a busy port is reported at once."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or str(error)).split(" (")[0]
        raise TactError(f"Cannot listen on {host} port {port}: {reason}. Choose another with {option}.") from error


def free_port() -> int:
    with tcp_socket(LOOPBACK, 0) as probe:
        return probe.getsockname()[1]


class _Server(uvicorn.Server):
    _stalled: Mapping[Any, Any] = {}  # by connection: its newest request, at the last sweep

    async def on_tick(self, counter: int) -> bool:
        if counter % SWEEP_TICKS == 0:
            self._drop_stalled()
        return await super().on_tick(counter)

    def _drop_stalled(self) -> None:
        """uvicorn waits for ever for a request that never ends, and enough of those leave no descriptor for others."""
        connections: set[Any] = self.server_state.connections
        waiting = {
            each: each.cycle
            for each in connections
            if not each.timeout_keep_alive_task
            and (not each.cycle or each.cycle.more_body or each.cycle.response_complete)
        }
        for connection, _ in waiting.items() & self._stalled.items():
            connection.transport.abort()
        self._stalled = waiting

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the process has one handler, for all of its servers


@contextlib.asynccontextmanager
async def serving(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    """Leaving the block lets the requests in progress finish."""
    config = uvicorn.Config(
        app,
        access_log=False,  # addresses can hold a key
        log_config=None,
        lifespan="off",
        ws="none",
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=GRACE_S,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
