"""What a channel gives the gateway, and what it gets back."""

import hashlib
import json
import uuid
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

Part = dict[str, Any]


@dataclass(frozen=True)
class Message:
    customer_id: str
    text: str
    channel: str
    request_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    voice: bool = False
    language: str | None = None  # a tag such as zh-CN, for messages whose words do not show one

    @cached_property
    def turn_id(self) -> str:
        """The same for a retry, and never the same for two customers."""
        return hashlib.sha256(json.dumps([self.customer_id, self.request_id]).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Reply:
    parts: list[Part]  # as Rasa's REST channel has them, less `recipient_id`

    @property
    def lines(self) -> list[str]:
        return [part["text"] for part in self.parts if part.get("text")]

    @property
    def text(self) -> str:
        return " ".join(self.lines)

    @cached_property
    def about(self) -> dict[str, Any]:
        """The `tact` block: turn_id, intent, language, expects_answer, offer."""
        return next((part["custom"]["tact"] for part in self.parts if "tact" in part.get("custom", {})), {})

    @property
    def failed(self) -> bool:
        return bool(self.about.get("failed"))
