"""Everything between HCDIR's data and its fitted parts."""

from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from tact.models.contract import Progress
from tact.models.fitting import seeded
from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.data import Domains
from tact.models.hcdir.graph import build_graph, sample_neighbourhoods
from tact.models.hcdir.network import Network
from tact.models.hcdir.overlap import Overlap
from tact.models.hcdir.regression import AGENT, Regression, rows_of, with_agent
from tact.models.hcdir.regression_fit import fit_regression
from tact.models.hcdir.stages import learn_insurance_domain, learn_mapping
from tact.models.hcdir.tahin import Tahin
from tact.models.hcdir.texts import Texts
from tact.models.profiles import ProfileReader

PORTRAIT_SCALE = 0.2


def train_network(
    data: Domains,
    overlap: Overlap,
    texts: Texts,
    config: HCDIRConfig,
    seed: int,
    device: torch.device,
    progress: Progress,
) -> tuple[Network, NDArray[np.float32]]:
    """The paper's model, and its log chances for the held-out customers."""
    graph = sample_neighbourhoods(build_graph(overlap, data.insurance, config), config.fan_out, seed)
    with seeded(seed) as random:
        products, insurance = texts.vectors(data.word_vectors, config.width, random)
        tahin = Tahin(graph, config)
        tahin.initial["I"].data += PORTRAIT_SCALE * torch.from_numpy(insurance)
        taken = torch.tensor(overlap.taken[~overlap.held_out], dtype=torch.float32, device=device)
        customers = learn_insurance_domain(tahin.to(device), taken, config, progress)

        network = Network(len(products), len(insurance), config)
        network.products = torch.from_numpy(products)
        network.insurance_vectors, network.insurance_biases = (part.detach().clone() for part in tahin.insurance())
        return network, learn_mapping(network.to(device), overlap, customers, config, progress)


def train_regression(
    overlap: Overlap, texts: Texts, network_logits: NDArray[np.float32], config: HCDIRConfig, progress: Progress
) -> tuple[ProfileReader, Regression, NDArray[np.float32]]:
    """The regression, how it reads a profile, and the whole model's logits for the held-out customers."""
    pairs = zip(overlap.profiles, overlap.agents, strict=True)
    profiles = [with_agent(profile, agent if config.agents else None) for profile, agent in pairs]
    reader = ProfileReader.fit(profiles, categories=[AGENT])
    rows = rows_of(overlap.purchases, profiles, reader, texts.echoes)
    return reader, *fit_regression(rows, overlap, texts, reader.size, partial(config.blend, network_logits), progress)


def best_sharpness(logits: NDArray[np.floating], targets: NDArray[np.float32]) -> float:
    """Temperature scaling (Guo et al., 2017): the factor on the logits that best fits held-out customers."""
    return float(
        minimize_scalar(lambda factor: -np.sum(targets * log_softmax(factor * logits, 1)), bounds=(0.2, 1.5)).x
    )
