"""The question graph: each question is joined to the latest earlier ones about the same product.

Edges point back in time only, so a later question changes nothing for an earlier one.
"""

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
NO_EDGE = -1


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
