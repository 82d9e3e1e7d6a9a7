"""Purchases as arrays of row numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tact.models.history import DAY, History
from tact.models.ids import UNKNOWN, IdMap, Rows


@dataclass(frozen=True)
class Lines:
    """One entry for each product that a customer bought on a day, ordered by customer, product and day."""

    customers: Rows
    products: Rows
    days: Rows
    width: int  # the rows of the product map

    @classmethod
    def of_histories(cls, histories: Sequence[History], products: IdMap) -> Self:
        """Customers are numbered by their place in `histories`."""
        customers = np.arange(len(histories)).repeat([len(history.times) for history in histories])
        bought = products.rows(id_ for history in histories for id_ in history.product_ids)
        days = np.array([time for history in histories for time in history.times], dtype=np.int64) // DAY
        lines = np.array([customers, bought, days])[:, bought != UNKNOWN]
        lines = lines[:, np.lexsort(lines[::-1])]
        customers, bought, days = lines[:, np.diff(lines, prepend=-1).any(axis=0)]
        return cls(customers, bought, days, products.size)

    def where(self, kept: NDArray[np.bool_] | Rows | slice) -> Self:
        return type(self)(self.customers[kept], self.products[kept], self.days[kept], self.width)

    def of_customers(self, first: int, count: int) -> Self:
        """Their lines, with the customers numbered from 0."""
        theirs = self.where(slice(*self.customers.searchsorted([first, first + count])))
        return replace(theirs, customers=theirs.customers - first)

    def pairs(self) -> tuple[Rows, Rows]:
        """For each customer and product, its first line and its number of lines."""
        firsts = np.flatnonzero(np.diff(self.customers * self.width + self.products, prepend=-1))
        return firsts, np.diff(firsts, append=len(self.products))

    def matrix(self, values: NDArray[Any], groups: Rows | None = None) -> csr_array:
        """[customers, or other groups of lines, by products], with one value a line."""
        rows = self.customers if groups is None else groups
        shape = (int(rows.max(initial=0)) + 1, self.width)
        return csr_array((values.astype(np.float32), (rows.astype(np.int32), self.products.astype(np.int32))), shape)
