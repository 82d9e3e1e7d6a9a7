"""The paper's three stages of training: the insurance domain, the shop domain, then the mapping between them."""

import math

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from tact.models.contract import Progress
from tact.models.fitting import fit_network
from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.network import Network, latest
from tact.models.hcdir.overlap import Overlap
from tact.models.hcdir.tahin import Tahin
from tact.models.schedule import Schedule

DISTANCE_WEIGHT = 0.05  # of the mapping's distance, beside the ranking loss
MAX_BATCHES = 200  # in an epoch


def learn_insurance_domain(tahin: Tahin, taken: Tensor, config: HCDIRConfig, progress: Progress) -> Tensor:
    """Equation 3, with every insurance not taken as a negative. Returns the customers' vectors."""

    def loss(users: Tensor) -> Tensor:
        return F.binary_cross_entropy_with_logits(tahin(users), taken[users])

    schedule = _sized(config.graph_schedule, len(taken), config)
    fit_network(tahin, len(taken), loss, None, schedule, stage="insurance graph", progress=progress)
    with torch.no_grad():
        return tahin.embed("U", torch.arange(len(taken)))


def learn_shop_domain(network: Network, sequences: Tensor, config: HCDIRConfig, progress: Progress) -> None:
    """Equation 3 again: after each purchase, tell the next from a product drawn at random."""
    ranking = nn.Linear(config.width, config.width, bias=False, device=sequences.device)

    def loss(rows: Tensor) -> Tensor:
        batch = F.pad(sequences[rows], (0, 1))
        states, following = ranking(network.states(batch[:, :-1])), batch[:, 1:]
        drawn = torch.randint_like(following, 1, len(network.products))
        bought, other = ((states * network.products[products]).sum(2) for products in (following, drawn))
        return -((F.logsigmoid(bought) + F.logsigmoid(-other)) * (following > 0)).mean()

    learning = nn.ModuleList([network.gru, ranking])
    schedule = _sized(config.source_schedule, len(sequences), config)
    fit_network(learning, len(sequences), loss, None, schedule, stage="purchases", progress=progress)


def learn_mapping(
    network: Network, overlap: Overlap, customers: Tensor, config: HCDIRConfig, progress: Progress
) -> NDArray[np.float32]:
    """Trains the shop side, then section 4.3's mapping to `customers`. Returns the held-out customers' log chances."""
    held_out, device = torch.tensor(overlap.held_out), customers.device
    everyone, targets = latest(overlap.purchases, config.sequence).to(device), torch.tensor(overlap.targets).to(device)
    sequences, own_targets = everyone[~held_out], targets[~held_out]
    learn_shop_domain(network, sequences, config, progress)

    def loss(rows: Tensor) -> Tensor:
        with torch.set_grad_enabled(config.rank_through_mapping):
            shoppers = network.shoppers(sequences[rows])
        mapped = network.mapping(shoppers)
        distance = (mapped - customers[rows]).norm(dim=1).mean()
        if not config.rank_through_mapping:
            return distance
        return DISTANCE_WEIGHT * distance + F.cross_entropy(network.rank(mapped), own_targets[rows])

    def validation_loss() -> float:
        return float(F.cross_entropy(network(everyone[held_out]), targets[held_out]))

    if config.rank_through_mapping:
        _start_from_popularity(network, customers.mean(0), (own_targets.sum(0) + 1) / (len(own_targets) + 2))
    schedule = _sized(config.mapping_schedule, len(sequences), config)
    fit_network(network, len(sequences), loss, validation_loss, schedule, stage="mapping", progress=progress)
    with torch.no_grad():
        return network(everyone[held_out]).cpu().numpy()


def _sized(schedule: Schedule, customers: int, config: HCDIRConfig) -> Schedule:
    """Every step updates every node's vector, so a big graph takes bigger batches, not more of them."""
    epochs = (
        min(schedule.epochs, math.ceil(config.max_examples / customers)) if config.max_examples else schedule.epochs
    )
    batch_size = max(schedule.batch_size, customers // MAX_BATCHES)
    return msgspec.structs.replace(schedule, epochs=epochs, batch_size=batch_size)


@torch.no_grad()
def _start_from_popularity(network: Network, average_customer: Tensor, popularity: Tensor) -> None:
    """Maps everyone to the average customer, who ranks by popularity. A few hundred customers cannot teach even that.

    The graph saw each customer's policies, so it is far surer than shopping can make us: only its directions are kept.
    """
    network.insurance_vectors = F.normalize(network.insurance_vectors - network.insurance_vectors.mean(0))
    network.mapping[-1].get_parameter("weight").zero_()
    network.mapping[-1].get_parameter("bias").copy_(average_customer)
    network.insurance_biases += popularity.log() - network.rank(average_customer)
