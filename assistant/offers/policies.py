"""Policies: who has the last word on the proposals that the rules allow. An experiment's arms are policies."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from tact.assistant.errors import TactError
from tact.assistant.registry import MODELS, model_of

SYNTAX = "model, always, never, rules, random, random:RATE, threshold:SCORE or version:VERSION"


@dataclass(frozen=True, slots=True)
class Policy:
    by: Literal["model", "always", "never", "random"]
    threshold: float | None = None  # for add-to-list offers
    rate: float | None = None  # for `random`; None matches the model's
    versions: Mapping[str, str] = field(default_factory=dict)
    rules_only: bool = False

    @property
    def offers_every_kind(self) -> bool:
        """The others weigh add-to-list offers alone."""
        return self.by == "model"

    @property
    def asks_models(self) -> bool:
        # `random` ignores the score but logs it, which is what lets the log speak of other thresholds.
        return self.by in ("model", "random")


@lru_cache(maxsize=256)
def parse_policy(arm: str) -> Policy:
    """The policy of an arm. What follows a `#` only tells equal arms apart."""
    match arm.partition("#")[0].split(":"):
        case ["model" | "always" | "never" | "random" as by]:
            return Policy(by)
        case ["rules"]:
            return Policy("model", rules_only=True)
        case ["random", rate]:
            return Policy("random", rate=_share(rate, arm))
        case ["threshold", score]:
            return Policy("model", threshold=_share(score, arm))
        case ["version", version] if (model := model_of(version)) in MODELS:
            return Policy("model", versions={model: version})
    raise TactError(f"{arm!r} is not an offer policy. Use {SYNTAX} (such as spqi-2).")


def draw(purpose: str, key: str) -> float:
    """A uniform number in [0, 1) that is the same in every process, and independent between purposes."""
    digest = hashlib.blake2b(f"{purpose}\0{key}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def _share(text: str, arm: str) -> float:
    with suppress(ValueError):
        if 0 <= (share := float(text)) <= 1:
            return share
    raise TactError(f"The arm {arm!r} needs a number from 0 to 1 after the colon.")
