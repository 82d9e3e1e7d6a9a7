"""The simple rule that HCDIR must beat: offer what most customers have taken."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from tact.models.hcdir.messages import InsuranceRequest, InsuranceResult, ranked

NAME = "popularity"


class Popularity(Struct, frozen=True):
    holders: dict[str, int]

    @classmethod
    def fit(cls, policies: Iterable[tuple[str, str]]) -> Self:
        """From (customer id, insurance id). A renewal does not count again."""
        return cls(dict(Counter(insurance for _, insurance in set(policies))))

    def score(self, requests: Sequence[InsuranceRequest]) -> list[InsuranceResult]:
        total = sum(self.holders.values()) + 1
        return [
            InsuranceResult(ranked({id_: self.holders.get(id_, 0) / total for id_ in request.candidates}), cold=True)
            for request in requests
        ]
