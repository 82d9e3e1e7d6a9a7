"""Answers a call in Rasa's action protocol, however it arrived."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from rasa_sdk import Action, ActionExecutionRejection
from rasa_sdk.executor import ActionExecutor

from tact.actions.registry import ACTIONS
from tact.assistant.catalog import warm
from tact.assistant.encoder import load_encoder
from tact.assistant.logs import describe_fault
from tact.assistant.shop import Shop

logger = logging.getLogger(__name__)


class ActionRunner:
    def __init__(self, shop: Shop, further: Iterable[Callable[[Shop], Action]] = ()) -> None:
        self._executor = ActionExecutor()
        for action in (*ACTIONS, *further):
            self._executor.register_action(action(shop))
        warm(shop)
        load_encoder(shop.settings)  # or the first question that needs a description would wait for it

    def knows(self, name: str) -> bool:
        return name in self._executor.actions

    async def run(self, call: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        """The status and the body of the response."""
        name = call["next_action"]
        if not self.knows(name):
            return 404, {"action_name": name, "error": "No such action."}
        try:
            # The SDK insists on a domain, which Tact's actions never read.
            result = await self._executor.run(call | {"domain": {}})
        except ActionExecutionRejection as rejection:
            return 400, {"action_name": name, "error": rejection.message}
        except Exception as error:
            logger.error("%s failed: %s", name, describe_fault(error))
            return 500, {"error": "The action failed."}
        assert result is not None
        return 200, {"events": result.events, "responses": result.responses}
