"""How much each signal counts, learnt by predicting the shop's last 28 days from the time before."""

import numpy as np
from numpy.typing import NDArray

from tact.models.calibration import sigmoid
from tact.models.ids import Rows
from tact.models.item_item.config import ItemItemConfig
from tact.models.item_item.lines import Lines
from tact.models.item_item.signals import SIGNALS, Signals, best_sellers

Numbers = NDArray[np.float64]

HORIZON = 28
MAX_CUSTOMERS, NEGATIVES = 4000, 300
BLOCK = 32  # customers are drawn in runs of this many
# A shop with little to learn from stays near these: a weight for each signal, and then the intercept.
PRIOR, PRIOR_STRENGTH = np.array([*(weight for _, weight in SIGNALS), -3.0]), 20.0


def learn_blend(lines: Lines, kinds: Rows, config: ItemItemConfig, seed: int) -> Numbers:
    """Logistic weights, and an intercept, for the chance that a customer first buys a product within 28 days."""
    used = np.array([*(group in (*config.signals, "activity") for group, _ in SIGNALS), True])
    early = lines.days <= lines.days.max() - HORIZON
    before, after = lines.where(early), lines.where(~early)
    if not early.any():
        return PRIOR * used
    signals, random = Signals.learn(before, kinds, config.rank, seed), np.random.default_rng(seed)
    # Nearly every recommendation is a best seller, so the long tail must not set the weights.
    on_sale = np.isin(np.arange(lines.width), np.intersect1d(before.products, best_sellers(signals.trend)))
    sampled = min(1.0, NEGATIVES / on_sale.sum())
    blocks = np.unique(before.customers // BLOCK) * BLOCK
    rows, labels = [], []
    for first in random.permutation(blocks)[: MAX_CUSTOMERS // BLOCK]:
        had, following = before.of_customers(first, BLOCK), after.of_customers(first, BLOCK)
        bought = np.zeros((BLOCK, lines.width), dtype=bool)
        bought[following.customers, following.products] = True
        kept = on_sale & (bought | (random.random(bought.shape, np.float32) < sampled))
        kept[np.bincount(had.customers, minlength=BLOCK) == 0] = False
        kept[had.customers, had.products] = False
        places = kept.nonzero()
        rows.append(np.array([np.broadcast_to(signal, kept.shape)[places] for signal in signals.of(had, BLOCK)]).T)
        labels.append(bought[places])
    features = np.pad(np.concatenate(rows), ((0, 0), (0, 1)), constant_values=1) * used
    return _logistic(features, np.concatenate(labels), -np.log(sampled), PRIOR * used)


def _logistic(features: Numbers, labels: NDArray[np.bool_], offset: float, prior: Numbers) -> Numbers:
    """`offset` undoes the sampling of negatives. No signal may count against a product."""
    from scipy.optimize import minimize

    features, scale = features.astype(np.float64), max(len(labels), 1)
    strength = np.append(np.full(len(prior) - 1, PRIOR_STRENGTH), 0.1)

    def loss_and_gradient(weights: Numbers) -> tuple[float, Numbers]:
        logits, drift = features @ weights + offset, weights - prior
        loss = np.logaddexp(0, logits).sum() - logits[labels].sum() + strength @ drift**2 / 2
        return loss / scale, ((sigmoid(logits) - labels) @ features + strength * drift) / scale

    bounds = [(weight / 10, None) for weight in prior[:-1]] + [(None, None)]
    return minimize(loss_and_gradient, prior, jac=True, bounds=bounds, options={"gtol": 1e-6}).x
