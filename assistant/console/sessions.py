"""Who may open the console: an operator's key, as a bearer token or traded once for a cookie."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Depends, Request

from tact.assistant.errors import ForbiddenError
from tact.assistant.gateway.access import OpenShop, UnauthorizedError, presented_key
from tact.assistant.gateway.keys import Role, find_key
from tact.assistant.shop import Shop

COOKIE = "tact_console"
SESSION_S = 12 * 3600


@dataclass(frozen=True)
class Session:
    key: str = field(repr=False)  # looked up on every request, so that revoking it ends the session
    ends: float
    form_token: str = field(default_factory=secrets.token_urlsafe)


class Sessions(dict[str, Session]):
    """By cookie. They live in memory, so no cookie or table holds a key, and a restart signs everyone out."""

    def __init__(self, shop: Shop) -> None:
        self._shop = shop

    def begin(self, key: str) -> str:
        _require_operator(self._shop, key)
        for cookie, session in list(self.items()):
            if session.ends < time.monotonic():
                self.pop(cookie, None)
        cookie = secrets.token_urlsafe()
        self[cookie] = Session(key, time.monotonic() + SESSION_S)
        return cookie


def _require_operator(shop: Shop, secret: str) -> None:
    key = find_key(shop, secret)
    if key is None:
        raise UnauthorizedError("That key is not valid.")
    if key.role != Role.OPERATOR:
        raise ForbiddenError("The console needs an operator's key.")


async def _form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


Form = Annotated[dict[str, str], Depends(_form)]


def signed_in(request: Request, shop: OpenShop, form: Form) -> None:
    if key := presented_key(request):
        _require_operator(shop, key)
        request.state.form_token = ""
        return
    session = shop.part(Sessions).get(request.cookies.get(COOKIE, ""))
    if session is None or session.ends < time.monotonic():
        raise UnauthorizedError("")
    _require_operator(shop, session.key)
    request.state.form_token = session.form_token
    # SameSite does not tell one port of a host from another.
    is_our_form = secrets.compare_digest(form.get("token", "").encode(), session.form_token.encode())
    if request.method != "GET" and not is_our_form:
        raise ForbiddenError("That form is out of date. Load the page again.")
