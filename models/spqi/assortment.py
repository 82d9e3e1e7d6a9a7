"""What SPQI knows of the products before it meets any question."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tact.models.ids import UNKNOWN, IdMap, Rows
from tact.models.storage import Arrays


@dataclass(frozen=True)
class Assortment:
    """A token is a product with enough buyers to stand alone. Each of the others shares its category's token,
    which is the category's row."""

    products: IdMap
    categories: IdMap
    category_of: Rows  # by product
    token_of: Rows  # by product
    parent_of: Rows  # by category
    shares: NDArray[np.float32]  # by category: its share of all purchases
    vectors: NDArray[np.float32]  # by token: the skip-gram purchase vectors
    taste_row: Rows  # by category: its row in `tastes`, 0 for all but the commonest
    tastes: NDArray[np.float32]  # [i, j]: what a leaning to j says of a leaning to i
    taste_shares: NDArray[np.float32]  # `shares`, by row of `tastes`

    def locate(self, product_id: str, category: str | None) -> tuple[int, int]:
        """The token and the category's row."""
        product = self.products.row(product_id)
        if product == UNKNOWN:
            return self.categories.row(category), self.categories.row(category)
        return int(self.token_of[product]), int(self.category_of[product])

    @property
    def embedding_rows(self) -> tuple[int, int]:
        """Of the table of tokens, and of the table that categories share with their parents."""
        return len(self.vectors), self.categories.size + int(self.parent_of.max()) + 1

    def embedding_ids(self, tokens: Rows, categories: Rows) -> Rows:
        """[n, 3]: the rows of the product, its category and its parent category in those tables."""
        return np.array([tokens, categories, self.categories.size + self.parent_of[categories]]).T

    def arrays(self) -> Arrays:
        return {f"assortment.{name}": value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    @classmethod
    def restore(cls, products: tuple[str, ...], categories: tuple[str, ...], arrays: Arrays) -> Self:
        own = {field.name: arrays[f"assortment.{field.name}"] for field in fields(cls) if field.type is not IdMap}
        return cls(IdMap(products), IdMap(categories), **own)
