"""Tables of which products go with which."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from tact.models.ids import Rows
from tact.models.item_item.lines import Lines
from tact.models.storage import Arrays

KEPT, NEIGHBOURS, BLOCK = 30, 50, 512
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
    def of_buyers(cls, pairs: Lines, targets: Rows) -> Self:
        """The share of i's buyers who have bought j, less chance, for the i that stand out most for each target j.

        `pairs` has one line for each customer and product. A customer who has bought everything counts for little.
        """
        bought = pairs.matrix(np.ones(len(pairs.products)))
        sizes, shares = bought.sum(axis=1), bought.sum(axis=0) / len(pairs.products)
        weighted = (diags_array(1 / (sizes + 10)) @ bought).T.tocsr()
        buyers, room = weighted.sum(axis=1), weighted @ sizes
        floor = 3 * room.mean() * shares[targets].mean()
        buyers, most, found = buyers + np.median(buyers[buyers > 0]), min(NEIGHBOURS, pairs.width), []
        for block in np.array_split(targets, len(targets) // BLOCK + 1):
            by_chance = np.outer(shares[block], room)
            excess = (weighted[block] @ bought).toarray() - by_chance
            excess[np.arange(len(block)), block] = 0
            best = np.argpartition(excess / np.sqrt(by_chance + floor), -most)[:, -most:]
            found.append((best, block.repeat(most), np.take_along_axis(excess, best, axis=1).clip(0) / buyers[best]))
        source, target, scores = (np.concatenate(parts, axis=None) for parts in zip(*found, strict=True))
        return cls(csr_array((scores.astype(np.float32), (source, target)), (pairs.width, pairs.width)))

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

    def arrays(self, name: str) -> Arrays:
        return {f"{name}.{part}": getattr(self.table, part) for part in ("data", "indices", "indptr")}

    @classmethod
    def restore(cls, arrays: Arrays, name: str) -> Self:
        data, indices, starts = (arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr"))
        return cls(csr_array((data, indices, starts), (len(starts) - 1,) * 2))


def _best(
    anchor: Rows, other: Rows, scores: NDArray[np.float64], category_of: Rows
) -> tuple[Rows, Rows, NDArray[np.float64]]:
    """Each anchor's best companions. Another yogurt does not go with yogurt, unless nothing else does."""
    elsewhere = (category_of[anchor] != category_of[other]) | (category_of[anchor] == 0)
    kept = np.flatnonzero(elsewhere | ~np.isin(anchor, anchor[elsewhere]))
    kept = kept[np.lexsort((other[kept], -scores[kept], anchor[kept]))]
    kept = kept[np.arange(len(kept)) - anchor[kept].searchsorted(anchor[kept]) < KEPT]
    return anchor[kept], other[kept], scores[kept]
