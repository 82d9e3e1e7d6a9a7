"""Every answer of the console, a refusal too, is a page under a strict content security policy."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute

from tact.assistant.console.rendering import render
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
                response = HTMLResponse(render(name, message=str(error)), error.status)
            response.headers.update(HEADERS)
            return response

        return guarded


def page(request: Request, shop: Shop, name: str, /, **values: Any) -> HTMLResponse:
    shared = {"demo": is_demo(shop), "zone": shop.settings.time_zone, "token": request.state.form_token}
    return HTMLResponse(render(name, **shared, **values))
