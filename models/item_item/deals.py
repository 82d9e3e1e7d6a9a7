"""The one discount, among competing products, that maximises expected profit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

ROUNDING = 1e-9


@dataclass(frozen=True)
class Option:
    product_id: str
    profit: float
    """Price less cost, with no discount."""
    propensity: float
    """The chance that the customer takes it at full price."""
    rises: Mapping[float, float] = field(default_factory=dict)
    """For each discount on offer, in money, how much it adds to the propensity."""


@dataclass(frozen=True)
class Deal:
    product_id: str
    discount: float
    expected_profit: float


def expected_profit(options: Sequence[Option], discounted: Option | None = None, discount: float = 0.0) -> float:
    """A rise in one propensity lowers the others equally. None leaves the range from 0 to 1."""
    if discounted is None:
        return sum(option.propensity * option.profit for option in options)
    others = [option for option in options if option is not discounted]
    rise = min(discounted.rises[discount], 1 - discounted.propensity)
    rest = sum(max(other.propensity - rise / len(others), 0) * other.profit for other in others)
    return (discounted.propensity + rise) * (discounted.profit - discount) + rest


def best_deal(options: Sequence[Option]) -> Deal | None:
    """None when no discount beats full prices. A discount never takes a price below cost."""
    deals = [
        Deal(option.product_id, discount, expected_profit(options, option, discount))
        for option in options
        for discount in sorted(option.rises)
        if 0 < discount <= option.profit
    ]
    best = max(deals, key=lambda deal: deal.expected_profit, default=None)
    return best if best and best.expected_profit > expected_profit(options) + ROUNDING else None
