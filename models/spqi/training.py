"""Fitting the network to one graph of questions."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from tact.models.calibration import Calibration
from tact.models.contract import Progress
from tact.models.fitting import fit_network
from tact.models.schedule import Schedule
from tact.models.spqi.assortment import Assortment
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.examples import Examples
from tact.models.spqi.graph import NO_EDGE, earlier_questions, latest_questions
from tact.models.spqi.network import Network, Questions
from tact.models.storage import Arrays

CHUNK = 1024


@dataclass(frozen=True)
class Neighbours:
    """What a live question attends to: the latest training questions about each product. They name no customer."""

    edges: NDArray[np.int64]  # [tokens, k]
    as_of: NDArray[np.int64]  # by question
    vectors: NDArray[np.float32]  # [graph layers, questions, width]

    def of(self, tokens: NDArray[np.int64], as_of: NDArray[np.int64]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Vectors and their mask. A question from the past does not see those that came after it."""
        edges = self.edges[tokens]
        return self.vectors[:, edges], (edges != NO_EDGE) & (self.as_of[edges] < as_of[:, None])

    def arrays(self) -> Arrays:
        return {f"neighbours.{name}": array for name, array in vars(self).items()}

    @classmethod
    def restore(cls, arrays: Arrays) -> Self:
        return cls(arrays["neighbours.edges"], arrays["neighbours.as_of"], arrays["neighbours.vectors"])


class Lesson:
    """A network at work on a graph of examples.

    A batch reads its neighbours' vectors from a table, as a live question does, and writes its own back. So a step
    costs the same however deep the network is in neighbours of neighbours (Fey et al., 2021).
    """

    def __init__(
        self,
        network: Network,
        config: SPQIConfig,
        shop: Assortment,
        examples: Examples,
        text: NDArray[np.float32] | None,
    ) -> None:
        device = network.theta.weight.device
        self.network, self.shop, self.examples = network, shop, examples
        self.questions = Questions(
            torch.tensor(shop.embedding_ids(examples.tokens, examples.categories), device=device),
            torch.as_tensor(examples.numbers, device=device),
            None if text is None else torch.as_tensor(text, device=device),
        )
        self.labels = torch.tensor(examples.labels, dtype=torch.float32, device=device)
        self.edges = torch.tensor(earlier_questions(examples.tokens, examples.as_of, config.neighbours), device=device)
        self.table = torch.zeros(config.graph_layers, len(self.labels), config.width, device=device)

    @torch.no_grad()
    def logits(self) -> Tensor:
        """Every example's logit, layer by layer, which also brings the table up to date."""
        chunks = torch.arange(len(self.labels)).split(CHUNK)
        nodes = torch.cat([self.network.encode(self.questions.take(rows)) for rows in chunks])
        for layer, given in zip(self.network.graph, self.table, strict=True):
            given.copy_(nodes)
            for rows in chunks:
                nodes[rows] = layer(given[rows], given[self.edges[rows]], self.edges[rows] != NO_EDGE)
        return torch.cat([self.network.classify(nodes[rows]) for rows in chunks])

    def learn(self, schedule: Schedule, stage: str, progress: Progress, *, continued: bool) -> None:
        """A `continued` network is first calibrated to these examples, so that no steps go on their base rate."""
        training, held_out = (torch.tensor(np.flatnonzero(self.examples.held_out == side)) for side in (False, True))
        line = Calibration()
        if continued:
            line = Calibration.fit(self.logits()[training].cpu().numpy(), self.examples.labels[training])

        def loss(rows: Tensor) -> Tensor:
            logits = torch.cat([self._step(chunk) for chunk in rows.split(CHUNK)])
            return F.binary_cross_entropy_with_logits(line.slope * logits + line.intercept, self.labels[rows])

        fit_network(
            self.network,
            len(training),
            lambda batch: loss(training[batch]),
            lambda: loss(held_out).item(),
            schedule,
            stage=stage,
            progress=progress,
        )

    def _step(self, rows: Tensor) -> Tensor:
        edges = self.edges[rows]
        logits, given = self.network(self.questions.take(rows), self.table[:, edges], edges != NO_EDGE)
        for vectors, fresh in zip(self.table, given, strict=True):
            vectors[rows] = fresh.detach()
        return logits

    def conclude(self) -> tuple[Calibration, Neighbours]:
        examples = self.examples
        logits = self.logits().cpu().numpy()
        calibration = Calibration.fit(logits[examples.held_out], examples.labels[examples.held_out])
        edges = latest_questions(examples.tokens, examples.as_of, self.edges.shape[1], len(self.shop.vectors))
        kept = np.unique(edges[edges != NO_EDGE])
        renumbered = np.where(edges == NO_EDGE, NO_EDGE, kept.searchsorted(edges))
        return calibration, Neighbours(renumbered, examples.as_of[kept], self.table[:, kept].cpu().numpy())
