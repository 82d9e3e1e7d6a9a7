"""The item-item model's options."""

from typing import Literal, Self

import msgspec


class ItemItemConfig(msgspec.Struct, frozen=True, kw_only=True):
    method: Literal["blend", "article"] = "blend"
    """`article` answers every request with the sum of `C[i, j] / C[i, i]`."""
    signals: tuple[Literal["trend", "category", "taste", "neighbours"], ...] = (
        "trend",
        "category",
        "taste",
        "neighbours",
    )
    """What the blend weighs for a customer's history."""
    rank: int = 64
    min_buyers: int = 2
    max_products: int = 20_000
    """Only this many, those with most buyers, are known."""

    @classmethod
    def paper(cls) -> Self:
        return cls(method="article", min_buyers=1, max_products=10_000)  # its table grows with the square of this
