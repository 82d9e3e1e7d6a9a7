"""The layers of TAHIN, the insurance side of HCDIR (Bi et al., 2020). Its node attention is `GraphAttention`."""

from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class RelationalAttention(nn.Module):
    """Equation 1. Each relation has its own projection and scoring network; one softmax spans them all."""

    def __init__(self, relations: Iterable[str], width: int) -> None:
        super().__init__()
        self.projections = nn.ModuleDict({name: nn.Linear(width, width, bias=False) for name in relations})
        self.scorers = nn.ModuleDict(
            {
                name: nn.Sequential(nn.Linear(2 * width, width), nn.Tanh(), nn.Linear(width, 1))
                for name in self.projections
            }
        )

    def forward(self, nodes: Tensor, neighbours: Mapping[str, tuple[Tensor, Tensor]]) -> Tensor:
        """[n, width], and for each relation vectors [n, k, width] with a mask [n, k]. With no neighbours, zeros."""
        scores = []
        for name, (vectors, _) in neighbours.items():
            pairs = torch.cat([nodes.unsqueeze(1).expand_as(vectors), self.projections[name](vectors)], dim=2)
            scores.append(self.scorers[name](pairs).squeeze(2))
        vectors, present = (torch.cat(parts, dim=1) for parts in zip(*neighbours.values(), strict=True))
        weights = torch.cat(scores, dim=1).masked_fill(~present, -1e9).softmax(1) * present
        return F.elu((weights.unsqueeze(2) * vectors).sum(1))


class SemanticAttention(nn.Module):
    """Equation 2. A meta-path's weight comes from its mean importance over the nodes given."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.projection, self.query = nn.Linear(width, width), nn.Linear(width, 1, bias=False)

    def forward(self, by_path: Sequence[Tensor]) -> Tensor:
        stacked = torch.stack(list(by_path))
        importance = self.query(self.projection(stacked).tanh()).mean(1, keepdim=True)
        return (importance.softmax(0) * stacked).sum(0)


class NodeUpdate(nn.Module):
    """Section 4.1.4: `ReLU(W2 [h0; W1 [h1; h2] + b1] + b2)`."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.inner, self.outer = nn.Linear(2 * width, width), nn.Linear(2 * width, width)

    def forward(self, nodes: Tensor, relational: Tensor, semantic: Tensor) -> Tensor:
        return self.outer(torch.cat([nodes, self.inner(torch.cat([relational, semantic], dim=1))], dim=1)).relu()
