"""A message as Rasa understood it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, kw_only=True)
class Message:
    turn_id: str
    customer_id: str
    text: str
    intent: str
    confidence: float
    rivals: tuple[str, ...] = ()  # intents that the classifier found nearly as likely
    channel: str
    voice: bool = False
    language: str | None = None  # a tag such as zh-CN, for messages whose words do not show one
    vector: NDArray[np.float32] | None = None
