"""What a turn asks of the models, and what it gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Question(NamedTuple):
    product_id: str
    text: str
    vector: NDArray[np.float32] | None = None  # the text's; if absent, it is computed when the model needs it


@dataclass(frozen=True, slots=True)
class Wanted:
    """The parts to predict for one customer. The models see only what was known before `time`."""

    customer_id: str
    time: datetime
    question: tuple[str, str, NDArray[np.float32] | None] | None = None  # a `Question`
    dialogue: Sequence[tuple[str, str]] | None = None  # ("agent" or "customer", text), oldest first
    insurance: Sequence[str] | None = None  # the ids to rank
    related: Sequence[str] | None = None  # products to find companions for; empty means the customer's purchases
    top: int = 10  # how many related products
    versions: Mapping[str, str] = field(default_factory=dict)  # model name to a stored version, instead of the served
    rules_only: bool = False  # use the simple rules, and so never call the worker


@dataclass(frozen=True, slots=True)
class Score:
    probability: float
    threshold: float
    source: str  # a model's version, such as "spqi-3", or a rule's name, such as "rule:bought-lately"

    @property
    def passes(self) -> bool:
        return self.probability >= self.threshold


class Ranked(NamedTuple):
    item_id: str
    score: float


@dataclass(frozen=True, slots=True)
class Ranking:
    items: Sequence[Ranked]  # best first; may be empty
    source: str


@dataclass(frozen=True, slots=True)
class Unavailable:
    """A trained model could not answer: its worker is down or late, or it failed on this request."""

    reason: str


@dataclass(frozen=True, slots=True)
class Predictions:
    """A part is None exactly when it was not wanted."""

    question: Score | Unavailable | None = None  # SPQI: will they buy from this product's category within 28 days?
    dialogue: Score | Unavailable | None = None  # HConvoNet: will they take out a policy within 15 days?
    insurance: Ranking | Unavailable | None = None  # HCDIR
    related: Ranking | Unavailable | None = None  # item-item
