"""Fits the network on prefixes, stopping when the held-out customers' loss stops falling."""

import math
from collections.abc import Sequence

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from tact.models.contract import Progress
from tact.models.fitting import fit_network
from tact.models.hconvonet.examples import Examples
from tact.models.hconvonet.network import Network

SCORING_BATCH = 2048


def train_network(network: Network, examples: Examples, progress: Progress) -> NDArray[np.float32]:
    """Returns the held-out prefixes' logits."""
    conversations = [rows for rows in examples.rows if not examples.held_out[rows[0]]]
    schedule, most = network.config.schedule, network.config.max_examples
    if most:
        schedule = msgspec.structs.replace(schedule, epochs=min(schedule.epochs, math.ceil(most / len(conversations))))
    held_out = np.flatnonzero(examples.held_out).tolist()
    optimizer = torch.optim.AdamW(
        network.parameters(), lr=schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )
    annealing = torch.optim.lr_scheduler.StepLR(optimizer, network.config.halve_rate_every, gamma=0.5)

    def logits(rows: Sequence[int]) -> Tensor:
        starts = range(0, len(rows), SCORING_BATCH)
        return torch.cat([network(examples.batch(rows[start : start + SCORING_BATCH])) for start in starts])

    def loss(rows: Sequence[int]) -> Tensor:
        scores = logits(rows)
        labels, weights = scores.new_tensor(examples.labels[rows]), scores.new_tensor(examples.weights[rows])
        return F.binary_cross_entropy_with_logits(scores, labels, weights / weights.mean())

    def end_epoch() -> float:
        annealing.step()
        return float(loss(held_out))

    with torch.no_grad():
        rate = np.average(examples.labels, weights=examples.weights)
        network.output.bias.fill_(np.log(rate / (1 - rate)))
    fit_network(
        network,
        len(conversations),
        lambda chosen: loss([row for i in chosen.tolist() for row in conversations[i]]),
        end_epoch,
        schedule,
        stage="conversations",
        progress=progress,
        optimizer=optimizer,
    )
    with torch.no_grad():
        return logits(held_out).cpu().numpy()
