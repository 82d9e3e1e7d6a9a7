"""Tables of which products go with which."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from tact.models.item_item.lines import Lines, Rows
from tact.models.storage import Arrays

KEPT, BLOCK = 30, 512
MIN_EVIDENCE = 2.5  # standard deviations above chance
MAX_TRIP = 200  # products; a larger order is a restocking, and says nothing of what goes together
MIN_MEAN_TRIP = 1.2


@dataclass(frozen=True)
class Companions:
    table: csr_array  # [i, j]: how well j goes with i

    @classmethod
    def of_customers(cls, lines: Lines) -> Self:
        """The article's table: `C[i, j] / C[i, i]`, where C counts the customers who bought both."""
        firsts, _ = lines.pairs()
        bought = lines.where(firsts).matrix(np.ones(len(firsts)))
        shares = bought @ diags_array(1 / bought.sum(axis=0).clip(1))
        return cls(shares.T.tocsr() @ bought)

    @classmethod
    def of_trips(cls, lines: Lines, category_of: Rows) -> Self:
        """The chance that a trip with i also holds j, less the chance for any trip of that size.

        Every buyer of i counts once, so one household's weekly habit is no evidence. Where nearly every trip holds
        one product, a customer's whole history stands in for a trip.
        """
        _, trips, sizes = np.unique(lines.customers << 32 | lines.days, return_inverse=True, return_counts=True)
        if sizes.mean() < MIN_MEAN_TRIP:
            lines = lines.where(lines.pairs()[0])
            trips, sizes = lines.customers, np.bincount(lines.customers)
        ordinary = sizes[trips] <= MAX_TRIP
        lines, trips = lines.where(ordinary), trips[ordinary]
        _, repeats = lines.pairs()
        weights = (1 / repeats).repeat(repeats)
        anchors, held = lines.matrix(weights, trips).T.tocsr(), lines.matrix(np.ones(len(trips)), trips)
        buyers = np.bincount(lines.products, weights, lines.width)
        room = np.bincount(lines.products, weights * (sizes[trips] - 1), lines.width)
        sales = np.bincount(lines.products, minlength=lines.width)
        found = []
        for start in range(0, lines.width, BLOCK):
            together = (anchors[start : start + BLOCK] @ held).tocoo()
            anchor, other = together.row + start, together.col
            by_chance = room[anchor] * sales[other] / np.maximum(len(trips) - sales[anchor], 1)
            excess = together.data - by_chance
            real = (anchor != other) & (excess >= MIN_EVIDENCE * np.sqrt(by_chance + 1))
            found.append(_best(anchor[real], other[real], excess[real] / (buyers[anchor[real]] + 1), category_of))
        anchor, other, scores = map(np.concatenate, zip(*found, strict=True))
        return cls(csr_array((scores.astype(np.float32), (anchor, other)), (lines.width, lines.width)))

    def scores(self, products: Rows) -> NDArray[np.float64]:
        """The sum of the products' rows."""
        table, total = self.table, np.zeros(self.table.shape[1])
        for product in products:
            row = slice(table.indptr[product], table.indptr[product + 1])
            total[table.indices[row]] += table.data[row]
        return total

    def arrays(self) -> Arrays:
        return {"table.data": self.table.data, "table.indices": self.table.indices, "table.indptr": self.table.indptr}

    @classmethod
    def restore(cls, arrays: Arrays) -> Self:
        width = len(arrays["table.indptr"]) - 1
        return cls(csr_array((arrays["table.data"], arrays["table.indices"], arrays["table.indptr"]), (width, width)))


def _best(
    anchor: Rows, other: Rows, scores: NDArray[np.float64], category_of: Rows
) -> tuple[Rows, Rows, NDArray[np.float64]]:
    """Each anchor's best companions. Another yogurt does not go with yogurt, unless nothing else does."""
    elsewhere = category_of[anchor] != category_of[other]
    kept = np.flatnonzero(elsewhere | ~np.isin(anchor, anchor[elsewhere]))
    kept = kept[np.lexsort((other[kept], -scores[kept], anchor[kept]))]
    kept = kept[np.arange(len(kept)) - anchor[kept].searchsorted(anchor[kept]) < KEPT]
    return anchor[kept], other[kept], scores[kept]
