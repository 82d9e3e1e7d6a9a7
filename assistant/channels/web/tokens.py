"""What a browser holds in place of a key. It opens one customer's chat and list, and no other route."""

import secrets
from datetime import timedelta
from typing import Annotated

from fastapi import Depends, Request

from tact.assistant.channels import passes
from tact.assistant.gateway.access import OpenShop, UnauthorizedError, presented_key
from tact.assistant.shop import Shop


def issue_token(shop: Shop, customer_id: str) -> passes.Pass:
    lasts = timedelta(minutes=shop.settings.chat_token_minutes)
    with shop.db.write() as connection:
        return passes.issue(connection, "web", customer_id, secrets.token_urlsafe(32), lasts)


def withdraw_tokens(shop: Shop, customer_id: str) -> None:
    with shop.db.write() as connection:
        passes.withdraw(connection, "web", customer_id)


def page_path(token: passes.Pass) -> str:
    """Browsers send no fragment to a server, so the token stays out of proxies' logs."""
    return f"/chat/#{token.secret}"


def _visitor(request: Request, shop: OpenShop) -> str:
    with shop.db.read() as connection:
        customer_id = passes.holder(connection, "web", presented_key(request) or "")
    if customer_id is None:
        raise UnauthorizedError("This needs a chat token that has not expired.")
    return customer_id


Visitor = Annotated[str, Depends(_visitor)]  # the customer whose token the request holds
