"""The customers who hold a policy, with what was known of each before their first. Only they link the two domains."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from tact.models.errors import require
from tact.models.hcdir.data import Domains
from tact.models.hcdir.messages import MAX_PURCHASES
from tact.models.ids import IdMap
from tact.models.profiles import profiles_by
from tact.models.splits import split_by_time

MIN_CUSTOMERS = 20
HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class Overlap:
    """A row for each customer. `taken` has a column for each insurance, in the order of `insurance.ids`."""

    insurance: IdMap
    products: IdMap
    taken: NDArray[np.bool_]
    purchases: list[NDArray[np.int64]]
    agents: list[str | None]
    profiles: list[dict[str, str]]
    held_out: NDArray[np.bool_]  # the latest of those who shopped first: they play the newcomers

    @classmethod
    def of(cls, data: Domains) -> Self:
        insurance, products = IdMap(data.insurance["insurance_id"]), IdMap(data.products["product_id"])
        require("insurance products", len(insurance.ids), 2)
        policies = data.policies.filter(col("insurance_id").is_in(insurance.ids))
        if data.until:
            policies = policies.filter(col("starts") < data.until)
        firsts = policies.group_by("customer_id").agg(col("starts").min()).sort("customer_id")
        # A purchase made after the policy, such as dog food after pet cover, is not there to see in a newcomer.
        earlier = data.purchases.select("customer_id", "product_id", "time").join(firsts, on="customer_id")
        latest = (
            earlier.filter(col("time") < col("starts"))
            .sort("customer_id", "time", "product_id")
            .filter(pl.int_range(pl.len(), 0, -1).over("customer_id") <= MAX_PURCHASES)
        )
        shoppers = firsts.join(latest, on="customer_id", how="semi")
        require("customers who shopped and then took a policy", shoppers.height, MIN_CUSTOMERS)

        customers = IdMap(firsts["customer_id"])
        taken = np.zeros((customers.size, insurance.size), bool)
        taken[customers.column(policies["customer_id"]), insurance.column(policies["insurance_id"])] = True
        ends = np.bincount(customers.column(latest["customer_id"]), minlength=customers.size).cumsum()
        holders = None if data.customers is None else data.customers.join(firsts, on="customer_id", how="semi")
        known = profiles_by("customer_id", holders)
        profiles = [known.get(id_, {}) for id_ in customers.ids]
        held_out = split_by_time(shoppers, HELD_OUT_SHARE, time="starts")[1]["customer_id"]
        return cls(
            insurance=insurance,
            products=products,
            taken=taken[1:, 1:],
            purchases=np.split(products.column(latest["product_id"]), ends[1:-1]),
            agents=[profile.pop("agent_id", None) for profile in profiles],
            profiles=profiles,
            held_out=firsts["customer_id"].is_in(held_out.to_list()).to_numpy(),
        )

    @property
    def targets(self) -> NDArray[np.float32]:
        """`taken`, weighted so that a customer with many policies counts for more, but not in proportion."""
        weighted = self.taken / np.sqrt(self.taken.sum(1, keepdims=True))
        return (weighted / weighted.sum(1).mean()).astype(np.float32)
