"""What the item-item model is asked, and what it answers."""

from collections.abc import Iterable
from itertools import islice

import msgspec

from tact.models.history import History


class RelatedRequest(msgspec.Struct, frozen=True):
    """With `goes_with`: what is bought together with these products? Without: what will this customer try next?"""

    goes_with: list[str] = []
    history: History = History()
    """Read only without `goes_with`. Nothing in it is recommended."""
    exclude: list[str] = []
    top: int = 10

    @property
    def barred(self) -> set[str]:
        return {*(self.goes_with or self.history.product_ids), *self.exclude}

    def choose(self, ranking: Iterable[tuple[str, float]]) -> list[tuple[str, float]]:
        """The first `top` products that are not barred."""
        barred = self.barred
        return list(islice((item for item in ranking if item[0] not in barred), max(self.top, 0)))


class RelatedResult(msgspec.Struct, frozen=True):
    ranking: list[tuple[str, float]]
    """Product ids and scores, best first. It is short when few qualify, and never holds a product of the request."""
    cold: bool = False
    """No product of the request is known. A history then gets what is popular, and `goes_with` gets nothing."""
