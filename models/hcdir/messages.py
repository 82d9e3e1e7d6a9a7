"""What HCDIR is asked and what it answers. These travel to the worker, so nothing here imports torch."""

from collections.abc import Mapping

from msgspec import Struct

MAX_PURCHASES = 500  # only a customer's latest are read, so a caller need send no more


class InsuranceRequest(Struct, frozen=True):
    """A customer as known at one moment, and the insurances that they may buy.

    `purchases` holds product ids, one for each purchase line, ordered by time and then by id.
    """

    purchases: list[str]
    candidates: list[str]
    agent_id: str | None = None
    profile: dict[str, str] = {}


class InsuranceResult(Struct, frozen=True):
    """Every candidate, best first, with the chance that a policy which this customer takes is that one.

    An insurance that the model has not seen comes last, with 0. The result is `cold` when the customer has bought no
    product that the model knows.
    """

    ranking: list[tuple[str, float]]
    cold: bool = False


def ranked(chances: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(chances.items(), key=lambda pair: (-pair[1], pair[0]))
