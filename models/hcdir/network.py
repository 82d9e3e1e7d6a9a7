"""The path of a newcomer: a GRU over their purchases, the mapping, and the insurance side's ranking function."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from tact.models.gru import GRU
from tact.models.hcdir.config import HCDIRConfig


def latest(purchases: Sequence[NDArray[np.int64]], length: int) -> Tensor:
    """Each customer's last `length` known products, padded with 0 at the end."""
    kept = [rows[rows > 0][-length:] for rows in purchases]
    table = np.zeros((len(kept), max(1, *map(len, kept))), np.int64)
    for row, products in zip(table, kept, strict=True):
        row[: len(products)] = products
    return torch.from_numpy(table)


class Network(nn.Module):
    products: Tensor
    insurance_vectors: Tensor
    insurance_biases: Tensor

    def __init__(self, products: int, insurance: int, config: HCDIRConfig) -> None:
        super().__init__()
        width = config.width
        self.register_buffer("products", torch.zeros(products, width))
        self.gru = GRU(width, width)
        self.mapping = nn.Sequential(nn.Linear(width, 2 * width), nn.Tanh(), nn.Linear(2 * width, width))
        self.register_buffer("insurance_vectors", torch.zeros(insurance, width))
        self.register_buffer("insurance_biases", torch.zeros(insurance))

    def states(self, sequences: Tensor) -> Tensor:
        """The GRU's state after each purchase (section 4.2)."""
        return self.gru.states(F.embedding(sequences, self.products))

    def shoppers(self, sequences: Tensor) -> Tensor:
        """The state after the last purchase; zeros for a customer with none."""
        lengths = sequences.count_nonzero(1)
        last = self.states(sequences)[torch.arange(len(sequences), device=lengths.device), lengths - 1]
        return last * (lengths > 0).unsqueeze(1)

    def rank(self, customers: Tensor) -> Tensor:
        """A logit for each insurance, from vectors in the insurance domain."""
        return F.linear(customers, self.insurance_vectors, self.insurance_biases)

    def forward(self, sequences: Tensor) -> Tensor:
        """Log chances that sum to 1 over the insurance (section 4.4)."""
        return self.rank(self.mapping(self.shoppers(sequences.to(self.products.device)))).log_softmax(1)
