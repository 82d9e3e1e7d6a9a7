"""What HConvoNet is asked and what it answers. These travel to the worker, so nothing here imports torch."""

from msgspec import Struct

CUSTOMER = "customer"  # any other speaker is the shop's side: an agent or the bot
MAX_UTTERANCES = 40  # only a dialogue's latest are heard, so a caller need send no more


class IntentRequest(Struct, frozen=True):
    """A running dialogue as (speaker, text), oldest first, and the customer's profile as text by field."""

    dialogue: list[tuple[str, str]]
    profile: dict[str, str] = {}


class IntentResult(Struct, frozen=True):
    """The chance that the dialogue ends in a policy.

    It is `cold`, and 0, while the customer has said nothing like the conversations that the model learnt from.
    """

    probability: float
    cold: bool = False
