"""SPQI's layers: the experts, their mixture, and attention over earlier questions."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from tact.models.attention import GraphAttention
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.features import BEHAVIOUR, COUNTS

GATE_WIDTH = 16
TEXT_SCALE = 10.0  # the numbers of a unit vector are small beside the standardised features


class Questions(NamedTuple):
    ids: Tensor  # [n, 3]: product, category, parent category
    numbers: Tensor  # [n, BEHAVIOUR + COUNTS]
    text: Tensor | None  # [n, text width]: sentence vectors less their mean. None is the average question

    def take(self, rows: Tensor) -> "Questions":
        return Questions(self.ids[rows], self.numbers[rows], None if self.text is None else self.text[rows])


class MixtureOfExperts(nn.Module):
    """Equation 1, with a softmax over the experts in place of a division by a sum that can be zero."""

    def __init__(self, width: int, gate_width: int) -> None:
        super().__init__()
        self.inner, self.outer = nn.Linear(width, gate_width), nn.Linear(gate_width, width)

    def forward(self, experts: Tensor) -> Tensor:
        """[n, experts, width] to [n, width]. Each dimension has its own weights."""
        return (experts * self.outer(self.inner(experts)).softmax(dim=1)).sum(dim=1)


class Experts(nn.Module):
    """One vector for each type of feature."""

    mean: Tensor
    spread: Tensor
    bounds: Tensor

    def __init__(self, config: SPQIConfig, embedding_rows: tuple[int, int], text_width: int) -> None:
        super().__init__()
        self.names, width = config.experts, config.width
        self.count = len(self.names) + 2 * ("product" in self.names)
        self.register_buffer("mean", torch.zeros(BEHAVIOUR + COUNTS))
        self.register_buffer("spread", torch.ones(BEHAVIOUR + COUNTS))
        self.register_buffer("bounds", torch.tensor([[-torch.inf], [torch.inf]]).repeat(1, BEHAVIOUR + COUNTS))
        # These start at zero: what was never asked about is average, and text says nothing until it is learnt.
        self.products, self.categories = (nn.Parameter(torch.zeros(rows, width)) for rows in embedding_rows)
        self.text = nn.Parameter(torch.zeros(text_width, width))
        self.average_text = nn.Parameter(torch.zeros(1, 1, width))
        self.behaviour = nn.Linear(BEHAVIOUR, width)
        self.counts_in, self.counts_out = nn.Linear(COUNTS, width), nn.Linear(width, width)

    def standardise_to(self, numbers: Tensor) -> None:
        """Also bounds each feature by its range here: histories grow on after training, and trends must not."""
        self.bounds.copy_(torch.stack(numbers.aminmax(dim=0)))
        self.mean.copy_(numbers.mean(dim=0))
        self.spread.copy_(numbers.std(dim=0).clamp(min=0.05))

    def forward(self, questions: Questions) -> Tensor:
        numbers = ((questions.numbers.clamp(*self.bounds) - self.mean) / self.spread).unsqueeze(1)
        vectors = []
        if "text" in self.names:
            text = self.average_text.expand(len(numbers), -1, -1)
            vectors.append(
                text if questions.text is None else text + TEXT_SCALE * questions.text.unsqueeze(1) @ self.text
            )
        if "product" in self.names:
            categories = F.embedding(questions.ids[:, 1:], self.categories)
            vectors += [F.embedding(questions.ids[:, :1], self.products), categories]
        if "behaviour" in self.names:
            vectors.append(self.behaviour(numbers[..., :BEHAVIOUR]))
        if "counts" in self.names:
            hidden = self.counts_in(numbers[..., BEHAVIOUR:])
            if "product" in self.names:  # the same counts mean different things for milk and for light bulbs
                hidden = hidden + categories[:, :1]
            vectors.append(self.counts_out(F.silu(hidden)))
        return torch.cat(vectors, dim=1)


class GraphLayer(nn.Module):
    """Attention over a question and its neighbours. Without the residual a question could not be told from them."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.attention = GraphAttention(width, width // heads, heads)

    def forward(self, nodes: Tensor, neighbours: Tensor, present: Tensor) -> Tensor:
        with_self = torch.cat([nodes.unsqueeze(1), neighbours], dim=1)
        return nodes + F.elu(self.attention(nodes, with_self, F.pad(present, (1, 0), value=True)))


class Network(nn.Module):
    def __init__(self, config: SPQIConfig, embedding_rows: tuple[int, int], text_width: int) -> None:
        super().__init__()
        width = config.width
        self.experts = Experts(config, embedding_rows, text_width)
        self.fusion: nn.Module = (
            MixtureOfExperts(width, GATE_WIDTH)
            if config.fusion == "moe"
            else nn.Sequential(nn.Flatten(), nn.Linear(self.experts.count * width, width))
        )
        self.graph = nn.ModuleList(GraphLayer(width, config.heads) for _ in range(config.graph_layers))
        self.dense = nn.ModuleList(nn.Linear(width, width) for _ in range(config.dense_layers))
        self.theta = nn.Linear(width, 1)

    def encode(self, questions: Questions) -> Tensor:
        return self.fusion(self.experts(questions))

    def classify(self, nodes: Tensor) -> Tensor:
        for layer in self.dense:
            nodes = nodes + F.silu(layer(nodes))
        return self.theta(nodes).squeeze(1)

    def forward(self, questions: Questions, neighbours: Tensor, present: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The logits, and what each graph layer was given, which is what later questions attend to.

        `neighbours` is [graph layers, n, k, width], and `present` masks it as [n, k].
        """
        nodes, given = self.encode(questions), []
        for layer, theirs in zip(self.graph, neighbours, strict=True):
            given.append(nodes)
            nodes = layer(nodes, theirs, present)
        return self.classify(nodes), given
