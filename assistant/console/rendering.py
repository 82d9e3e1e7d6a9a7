"""Turns templates, and refusals too, into pages under a strict content security policy."""

from collections.abc import Callable, Coroutine
from functools import cache
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, PackageLoader, StrictUndefined

from tact.assistant.demo import is_demo
from tact.assistant.errors import TactError
from tact.assistant.shop import Shop

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; frame-ancestors 'none';"
        " base-uri 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class ConsoleRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            try:
                response = await handle(request)
            except TactError as error:
                name = "refused" if hasattr(request.state, "form_token") else "sign_in"
                response = HTMLResponse(_render(name, message=str(error)), error.status)
            response.headers.update(HEADERS)
            return response

        return guarded


def page(request: Request, shop: Shop, name: str, /, **values: Any) -> HTMLResponse:
    shared = {"demo": is_demo(shop), "zone": shop.settings.time_zone, "token": getattr(request.state, "form_token", "")}
    return HTMLResponse(_render(name, **shared, **values))


def _render(name: str, /, **values: Any) -> str:
    return _templates().get_template(f"{name}.html").render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "number": "{:,}".format,
        "share": "{:.0%}".format,
        "score": "{:.2f}".format,
        "sentence": lambda text: text[:1].upper() + text[1:],
        "when": lambda time, zone: f"{time.astimezone(zone):%-d %b %Y, %H:%M}",
    }
    return templates
