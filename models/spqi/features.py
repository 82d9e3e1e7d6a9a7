"""The numbers that describe a question. Training and serving both get them from `describe`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tact.models.history import DAY
from tact.models.ids import Rows
from tact.models.spqi.assortment import Assortment
from tact.models.spqi.messages import HISTORY_DAYS, LABEL_DAYS

Numbers = NDArray[np.floating[Any]]

BEHAVIOUR, COUNTS = 6, 47
PRIOR_VISITS = 30  # a customer's share of a category starts from the shop's, with the weight of this many visits
NEVER = HISTORY_DAYS + 1  # the age of a purchase that did not happen

_AGES = np.arange(NEVER)[:, None]
# Six ways to weigh a purchase by its age in days: four half-lives and two windows.
WEIGHTS = np.hstack([0.5 ** (_AGES / np.array([7, 28, 84, 365])), np.array([28, 84]) > _AGES]).astype(np.float32)
QUARTER, YEAR = 2, 3
_WEIGHTED_DAYS = WEIGHTS.cumsum(axis=0)
_FORTNIGHTS = np.eye(NEVER // 14 + 1, dtype=np.float32)[np.arange(NEVER) // 14]
_LAST_THREE = np.arange(3)


def describe(shop: Assortment, products: Rows, times: Rows, as_of: int, tokens: Rows, categories: Rows) -> Numbers:
    """[questions, BEHAVIOUR + COUNTS], for questions about `tokens` from one customer with one history.

    The history holds at least one line, and lies within `HISTORY_DAYS` up to `as_of`.
    """
    recent = products[times.searchsorted(as_of - LABEL_DAYS * DAY) :]
    described = np.empty((len(tokens), BEHAVIOUR + COUNTS), dtype=np.float32)
    described[:, :BEHAVIOUR] = similarities(shop.vectors[tokens], shop.vectors[shop.token_of[recent]])
    described[:, BEHAVIOUR:] = counts(shop, shop.category_of[products], as_of // DAY - times // DAY, categories)
    return described


def similarities(asked: Numbers, bought: Numbers) -> Numbers:
    """The paper's behaviour features: the mean, maximum and sum of the dot products, and of the cosines."""
    if not len(bought):
        return np.zeros((len(asked), BEHAVIOUR), dtype=np.float32)
    dots = asked @ bought.T
    lengths = np.sqrt(np.vecdot(asked, asked)[:, None] * np.vecdot(bought, bought))
    both = np.array([dots, dots / (lengths + 1e-9)])
    sums = both.sum(axis=2)
    return np.concatenate([sums / len(bought), both.max(axis=2), sums]).T


def leanings(visits: NDArray[Any], shares: Numbers) -> Numbers:
    """How much more of each category a customer buys than a typical one who buys as much in all, as a log."""
    return np.log((visits + 1) / (visits.sum(axis=-1, keepdims=True) * shares + 1))


def counts(shop: Assortment, bought: Rows, ages: Rows, asked: Rows) -> Numbers:
    """How often, how lately and how regularly the customer buys each asked category, and shops at all. All are logs.

    A visit is a category bought on a day, however many lines that took.
    """
    visits, lines = np.unique(bought * NEVER + ages, return_counts=True)
    category, age = np.divmod(visits, NEVER)  # by category, newest first
    weights, fortnights = WEIGHTS[age], _FORTNIGHTS[age]
    trips = np.bincount(age).nonzero()[0]
    observed = _WEIGHTED_DAYS[trips[-1]]
    everything = weights.sum(axis=0)
    pace = (everything + 1) / observed
    active_fortnights = np.count_nonzero(np.bincount(trips // 14))
    habits = [
        trips[-1] + 1,  # days as a customer
        active_fortnights / (trips[-1] // 14 + 1),  # regularity
        np.count_nonzero(np.bincount(category)) / len(visits),  # variety
        len(ages) / len(visits),  # lines a visit
    ]
    last_trips = np.append(trips[:3], [NEVER, NEVER])[:3] + 1
    customer = np.concatenate([pace, (WEIGHTS[trips].sum(axis=0) + 0.3) / observed, last_trips, habits])

    same = (asked[:, None] == category).astype(np.float32)
    own = same @ weights
    share = (own + PRIOR_VISITS * shop.shares[asked, None]) / (everything + PRIOR_VISITS)
    siblings = shop.parent_of[asked, None] == shop.parent_of[category]
    taste = leanings(np.bincount(shop.taste_row[category], weights[:, YEAR], len(shop.tastes)), shop.taste_shares)
    last, first, usual_gap = _recency(category, age, asked)
    singles = [
        shop.shares[asked],
        first + 1,
        usual_gap,
        (np.sign(same @ fortnights).sum(axis=1) + 0.3) / (active_fortnights + 1),  # regularity
        (same @ (weights[:, QUARTER] * lines) + 0.5) / (own[:, QUARTER] + 0.5),  # lines a visit
        (siblings @ weights[:, QUARTER] + 1) / (everything[QUARTER] + 10),  # the parent category's share
        np.exp(shop.tastes[shop.taste_row[asked]] @ taste),  # what the other categories say of this one
    ]
    expected = share[:, YEAR, None] * pace  # visits a day; the strongest single feature
    columns = [own + 1, share, expected, last + 1, np.array(singles).T, customer[None].repeat(len(asked), axis=0)]
    return np.log(np.concatenate(columns, axis=1))


def _recency(category: Rows, age: Rows, asked: Rows) -> tuple[Rows, Rows, Numbers]:
    """For each asked category: the ages of its last three visits, the age of its first, and the mean gap between."""
    newest, stop = category.searchsorted(asked), category.searchsorted(asked, "right")
    latest = newest[:, None] + _LAST_THREE
    last = np.where(latest < stop[:, None], age.take(latest, mode="clip"), NEVER)
    first = np.where(stop > newest, age[stop - 1], NEVER)
    gaps = stop - newest - 1
    return last, first, np.where(gaps > 0, (first - last[:, 0]) / np.maximum(gaps, 1), NEVER)
