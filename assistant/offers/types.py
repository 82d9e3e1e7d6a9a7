"""What goes into a decision, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

Kind = Literal["add_to_list", "deal", "insurance", "related"]
Outcome = Literal["accepted", "refused", "ignored"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Moment:
    """A turn that has been answered, and may now carry an offer."""

    turn_id: str
    time: datetime
    customer_id: str
    session_id: str
    channel: str
    intent: str
    text: str
    vector: NDArray[np.float32] | None = None
    dialogue: Sequence[tuple[str, str]] = ()  # the session's (speaker, text), up to and including this message
    product_question: bool = False
    product_id: str | None = None  # what the question was about, if that is known
    also_about: Sequence[str] = ()  # the other products that its answer named, or asked the customer to choose from
    added: Sequence[str] = ()  # products that this turn puts on the list
    reply_asks: bool = False
    sensitive: bool = False  # an allergy, a bereavement or a claim

    @property
    def asked_product_id(self) -> str | None:
        return self.product_id if self.product_question else None

    @property
    def plans_a_shop(self) -> bool:
        return bool(self.added) or self.intent == "list_read"


class Proposal(msgspec.Struct, omit_defaults=True):
    """What one source would offer. It gathers a score, and a reason if it falls, on its way through the decision."""

    kind: Kind
    product_id: str | None = None  # for insurance and related items, unknown until a model has chosen
    price: float | None = None
    personal: bool = False
    score: float | None = None
    threshold: float | None = None
    source: str | None = None  # the model version or simple rule behind the score
    chosen_by: str | None = None  # the one behind the choice of product, where that is another
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    kind: Kind
    product_id: str  # a product's or an insurance's
    price: float | None = None  # a deal's
    until: datetime | None = None  # set on a personal deal: this customer's price holds until then


@dataclass(frozen=True, slots=True)
class Enrolment:
    """A customer's place in the running experiment."""

    experiment: str
    arm: str
    phase: int
    started: datetime
    stored: bool
    has_asked: bool


@dataclass(frozen=True, slots=True)
class Decision:
    moment: Moment
    arm: str
    enrolment: Enrolment | None
    proposals: Sequence[Proposal]  # the one that got furthest comes first; empty if there was no chance to offer
    probability: float  # of showing an offer
    offer: Offer | None
