"""The question graph: each question is joined to the latest earlier ones about the same product.

Edges point back in time only, so a later question changes nothing for an earlier one.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tact.models.ids import Rows
from tact.models.storage import Arrays

NO_EDGE = -1


@dataclass(frozen=True)
class Neighbours:
    """What a live question attends to: the latest training questions about each product. They name no customer."""

    edges: Rows  # [tokens, k]
    as_of: Rows  # by question
    vectors: NDArray[np.float32]  # [graph layers, questions, width]

    def of(self, tokens: Rows, as_of: Rows) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Vectors and their mask. A question from the past does not see those that came after it."""
        edges = self.edges[tokens]
        return self.vectors[:, edges], (edges != NO_EDGE) & (self.as_of[edges] < as_of[:, None])

    def arrays(self) -> Arrays:
        return {f"neighbours.{name}": array for name, array in vars(self).items()}

    @classmethod
    def restore(cls, arrays: Arrays) -> Self:
        return cls(arrays["neighbours.edges"], arrays["neighbours.as_of"], arrays["neighbours.vectors"])


def earlier_questions(tokens: Rows, times: Rows, neighbours: int) -> Rows:
    """[questions, neighbours]: the rows of each question's neighbours, newest first, and then `NO_EDGE`."""
    order = np.lexsort((times, tokens))
    token, time, place = tokens[order], times[order], np.arange(len(order))
    new_product = np.diff(token, prepend=-1) != 0
    first_of_product = np.maximum.accumulate(place * new_product)
    first_of_moment = np.maximum.accumulate(place * (new_product | (np.diff(time, prepend=0) != 0)))
    before = first_of_moment[:, None] - np.arange(1, neighbours + 1)
    edges = np.empty_like(before)
    edges[order] = np.where(before >= first_of_product[:, None], order[before.clip(0)], NO_EDGE)
    return edges


def latest_questions(tokens: Rows, times: Rows, neighbours: int, all_tokens: int) -> Rows:
    """[all_tokens, neighbours]: the neighbours that a new question about each product would have."""
    asked = np.concatenate([tokens, np.arange(all_tokens)])
    when = np.concatenate([times, np.full(all_tokens, times.max() + 1)])
    return earlier_questions(asked, when, neighbours)[len(tokens) :]
