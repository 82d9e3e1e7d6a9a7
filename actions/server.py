"""Rasa's action protocol, over HTTP."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from rasa_sdk import Action, ActionExecutionRejection
from rasa_sdk.executor import ActionExecutor
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tact.actions.registry import ACTIONS
from tact.assistant.catalog import warm
from tact.assistant.logs import describe_fault
from tact.assistant.shop import Shop

logger = logging.getLogger(__name__)


class ActionRunner:
    def __init__(self, shop: Shop, further: Iterable[Callable[[Shop], Action]] = ()) -> None:
        self._executor = ActionExecutor()
        for action in (*ACTIONS, *further):
            self._executor.register_action(action(shop))
        warm(shop)

    def knows(self, name: str) -> bool:
        return name in self._executor.actions

    async def run(self, call: dict[str, Any]) -> Response:
        name = call["next_action"]
        if not self.knows(name):
            return _json({"action_name": name, "error": "No such action."}, 404)
        try:
            # The SDK insists on a domain, which Tact's actions never read.
            result = await self._executor.run(call | {"domain": {}})
        except ActionExecutionRejection as rejection:
            return _json({"action_name": name, "error": rejection.message}, 400)
        except Exception as error:
            logger.error("%s failed: %s", name, describe_fault(error))
            return _json({"error": "The action failed."}, 500)
        assert result is not None
        return _json({"events": result.events, "responses": result.responses}, 200)


def action_app(shop: Shop) -> Starlette:
    """For Tact's own Rasa, on a private socket."""
    runner = ActionRunner(shop)

    async def webhook(request: Request) -> Response:
        return await runner.run(msgspec.json.decode(await request.body()))

    return Starlette(routes=[Route("/webhook", webhook, methods=["POST"])])


def _json(content: dict[str, Any], status: int) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")
