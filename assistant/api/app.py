"""The HTTP application that `tact serve` exposes."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI

from tact.assistant.api import customers, data, deals, health
from tact.assistant.channels import rest, web
from tact.assistant.channels.alexa import skill
from tact.assistant.console.pages import router as console_router
from tact.assistant.gateway.guarded import guarded_app
from tact.assistant.gateway.turns import Gateway

MAX_BODY_BYTES = 256 * 1024  # routes that take a shop's files set their own
CHANNELS = (rest.router, web.router, skill.router)
ROUTERS = (*CHANNELS, customers.router, data.customers, data.tables, deals.router, console_router, health.router)


def gateway_app(gateway: Gateway, worker_answers: Callable[[], Awaitable[bool]]) -> FastAPI:
    """`app.state.started` is to be set once every part has come up."""
    app = guarded_app(gateway.shop, "Tact", MAX_BODY_BYTES)
    app.state.gateway = gateway
    app.state.worker_answers = worker_answers
    app.state.started = False
    for router in ROUTERS:
        app.include_router(router)
    return app
