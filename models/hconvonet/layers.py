"""The layers of HConvoNet (Kang et al., 2019). Equation numbers are the paper's."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from tact.models.gru import GRU
from tact.models.hconvonet.config import Pooling


class DeepFM(nn.Module):
    """Equations 1-3: a factorization machine and a ReLU network over the same field vectors."""

    def __init__(self, features: int, fields: int, field_width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = 1 + hidden
        self.weights = nn.Parameter(torch.zeros(features))
        self.vectors = nn.Parameter(torch.randn(features, field_width) * 0.1)
        self.first, self.second = nn.Linear(fields * field_width, hidden), nn.Linear(hidden, hidden)
        self.dropout = dropout

    def forward(self, features: Tensor, values: Tensor) -> Tensor:
        """Two [n, fields] give [n, width]: the machine's one number, then the network's last layer."""
        vectors = F.embedding(features, self.vectors) * values.unsqueeze(2)
        # Half of (square of the sum - sum of the squares) is the sum over pairs, in linear time (Rendle, 2010).
        pairs = (vectors.sum(1).square().sum(1) - vectors.square().sum((1, 2))) / 2
        machine = (self.weights[features] * values).sum(1) + pairs
        deep = self.second(F.dropout(self.first(vectors.flatten(1)).relu(), self.dropout, self.training)).relu()
        return torch.cat([machine.unsqueeze(1), deep], dim=1)


def self_attend(states: Tensor, present: Tensor | None) -> Tensor:
    """Equations 6-7 and 11-12: `softmax(H H' / sqrt(2m)) H`, over the steps that are present."""
    head = states.unsqueeze(1)  # torch's fused kernel needs this axis
    mask = None if present is None else present[:, None, None]
    return F.scaled_dot_product_attention(head, head, head, mask).squeeze(1)


def pool(states: Tensor, present: Tensor | None, pooling: Pooling) -> Tensor:
    """Equations 8 and 13."""
    if present is None:
        return states.amax(1) if pooling == "max" else states.mean(1)
    absent = ~present.unsqueeze(2)
    if pooling == "max":
        return states.masked_fill(absent, -torch.inf).amax(1)
    return states.masked_fill(absent, 0).sum(1) / present.sum(1, keepdim=True)


class SequenceEncoder(nn.Module):
    """One level of the conversation module: a bidirectional GRU, self-attention and pooling."""

    def __init__(self, width: int, hidden: int, self_attention: bool, pooling: Pooling) -> None:
        super().__init__()
        self.gru = GRU(width, hidden, bidirectional=True)
        self.self_attention, self.pooling = self_attention, pooling

    def forward(self, steps: Tensor, lengths: list[int]) -> Tensor:
        """[n, longest, width], padded at the end, gives [n, 2 * hidden]."""
        present = None
        if min(lengths) == steps.shape[1]:
            states = self.gru.states(steps)
        else:
            packed, _ = self.gru(pack_padded_sequence(steps, torch.tensor(lengths), True, enforce_sorted=False))
            states, counts = pad_packed_sequence(packed, batch_first=True)
            present = (torch.arange(states.shape[1]) < counts.unsqueeze(1)).to(states.device)
        return pool(self_attend(states, present) if self.self_attention else states, present, self.pooling)
