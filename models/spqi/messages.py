"""What SPQI is asked, and what it answers."""

import msgspec

from tact.models.history import History

LABEL_DAYS = 28
HISTORY_DAYS = 365
MAX_PURCHASES = 1000


class QuestionRequest(msgspec.Struct, frozen=True):
    product_id: str
    as_of: int
    """The time of the shop's newest purchase before the question, in epoch microseconds. Features count back from
    it, so a late export does not make regulars look lapsed."""
    history: History = History()
    """Only the last `MAX_PURCHASES` lines of the `HISTORY_DAYS` up to `as_of` are read."""
    category: str | None = None
    """Read only for a product that the model has not met."""
    vector: bytes | None = None
    """The question's sentence vector, as float32."""


class QuestionResult(msgspec.Struct, frozen=True):
    probability: float
    cold: bool = False
    """The customer has no purchases on record, or the product and its category are both unknown."""
