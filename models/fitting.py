"""The one training loop."""

import copy
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from tact.models.contract import Progress, silent
from tact.models.errors import ModelError
from tact.models.schedule import Schedule

MAX_GRADIENT_NORM = 5.0


@contextmanager
def seeded(seed: int) -> Iterator[np.random.Generator]:
    """Seeds torch for the block only, and gives a numpy generator to pass down."""
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        yield np.random.default_rng(seed)


def fit_network(
    network: nn.Module,
    examples: int,
    batch_loss: Callable[[Tensor], Tensor],
    validation_loss: Callable[[], float] | None,
    schedule: Schedule,
    *,
    stage: str,
    progress: Progress = silent,
    optimizer: torch.optim.Optimizer | None = None,
) -> None:
    """Minimises `batch_loss(rows)` over shuffled batches of `range(examples)`, with AdamW unless told otherwise.

    The network is left in evaluation mode, with the weights of the epoch whose validation loss was lowest.
    With no `validation_loss` it runs every epoch and keeps the last. `rows` is on the CPU.
    """
    optimizer = optimizer or torch.optim.AdamW(
        network.parameters(), lr=schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )
    steps = schedule.epochs * math.ceil(examples / schedule.batch_size)
    rate = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 - schedule.anneal * step / max(steps, 1))
    step, best_epoch, best_loss, best_weights = 0, 0, math.inf, None
    for epoch in range(1, schedule.epochs + 1):
        network.train()
        for rows in torch.randperm(examples).split(schedule.batch_size):
            progress(stage, step, steps)
            _descend(network, optimizer, batch_loss(rows), stage)
            rate.step()
            step += 1
        network.eval()
        if validation_loss is None:
            continue
        with torch.no_grad():
            loss = float(validation_loss())
        if loss < best_loss:
            best_epoch, best_loss, best_weights = epoch, loss, copy.deepcopy(network.state_dict())
        if epoch - best_epoch >= schedule.patience:
            break
    if best_weights is not None:
        network.load_state_dict(best_weights)
    progress(stage, steps, steps)


def _descend(network: nn.Module, optimizer: torch.optim.Optimizer, loss: Tensor, stage: str) -> None:
    if not loss.isfinite():
        raise ModelError(f"{stage}: the loss is no longer a number; lower the learning rate")
    optimizer.zero_grad()
    loss.backward()
    dense = [weight for weight in network.parameters() if weight.grad is not None and not weight.grad.is_sparse]
    if dense:
        nn.utils.clip_grad_norm_(dense, MAX_GRADIENT_NORM, foreach=True)
    optimizer.step()
