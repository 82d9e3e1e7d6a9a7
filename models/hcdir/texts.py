"""The words that describe products and insurance."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tact.models.hcdir.data import Domains
from tact.models.hcdir.overlap import Overlap
from tact.models.ids import IdMap
from tact.models.words import WordVectors, cut, starting_vectors, stem

MAX_CHARACTERS = 300
MAX_ECHOES = 8


@dataclass(frozen=True)
class Texts:
    """Which words each product and each insurance has. Row 0 of `products` is the unknown product, with none."""

    words: IdMap
    products: csr_array
    insurance: csr_array

    @classmethod
    def of(cls, data: Domains, overlap: Overlap) -> Self:
        products = dict(data.products.select("product_id", "text").iter_rows())
        insurance = dict(data.insurance.select("insurance_id", "text").iter_rows())
        texts = ["", *map(products.get, overlap.products.ids), *map(insurance.get, overlap.insurance.ids)]
        described = [sorted({stem(word) for word in cut((text or "")[:MAX_CHARACTERS])}) for text in texts]
        words = IdMap(word for own in described for word in own)
        columns = words.rows(word for own in described for word in own)
        starts = np.cumsum([0, *map(len, described)])
        table = csr_array((np.ones(len(columns), np.float32), columns, starts), (len(texts), words.size))
        return cls(words, table[: overlap.products.size], table[overlap.products.size :])

    @cached_property
    def shared_words(self) -> NDArray[np.int64]:
        """Those that describe both a product and an insurance, from the rarest among products to the commonest."""
        uses = self.products.sum(0)
        shared = np.flatnonzero(uses * self.insurance.sum(0))
        return shared[np.argsort(uses[shared], kind="stable")]

    @cached_property
    def echoes(self) -> NDArray[np.int32]:
        """For each product, its first few of `shared_words`, numbered from 1 and padded with 0."""
        products, words = self.products[:, self.shared_words].sorted_indices().tocoo().coords
        places = np.arange(len(products)) - np.searchsorted(products, products)
        table, kept = np.zeros((self.products.shape[0], MAX_ECHOES), np.int32), places < MAX_ECHOES
        table[products[kept], places[kept]] = words[kept] + 1
        return table

    def vectors(
        self, source: WordVectors | None, width: int, random: np.random.Generator
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Of products and of insurance: the maximum of their words' vectors (section 4.2), centred."""
        words = starting_vectors(("", *self.words.ids), source, width, random)
        products, insurance = max_pool(self.products, words), max_pool(self.insurance, words)
        return products - products.mean(0), insurance - products.mean(0)


def max_pool(has: csr_array, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each row of `has`, the maximum of its columns' vectors; zeros where it has none."""
    pooled = np.zeros((has.shape[0], vectors.shape[1]), np.float32)
    worded = np.diff(has.indptr) > 0
    for axis, values in enumerate(vectors.T):  # all at once would copy a vector for every word of a big catalogue
        pooled[worded, axis] = np.maximum.reduceat(values[has.indices], has.indptr[:-1][worded])
    return pooled
