"""Fitting the network to the curriculum, one graph of questions at a time."""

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
from tact.models.spqi.curriculum import Curriculum
from tact.models.spqi.examples import Examples
from tact.models.spqi.graph import NO_EDGE, Neighbours, earlier_questions, latest_questions
from tact.models.spqi.network import Network, Questions

CHUNK = 1024
PRIOR_EVENTS = 20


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

    def base_rates(self) -> NDArray[np.float64]:
        """Each category's share of positive labels, drawn towards the shop's where it has few."""
        categories, labels = self.examples.categories, self.examples.labels
        asked = np.bincount(categories, minlength=self.shop.categories.size)
        bought = np.bincount(categories, labels, minlength=self.shop.categories.size)
        return (bought + PRIOR_EVENTS * labels.mean()) / (asked + PRIOR_EVENTS)


def teach(
    network: Network, curriculum: Curriculum, config: SPQIConfig, text: NDArray[np.float32] | None, progress: Progress
) -> Lesson:
    """The sampled events, and then any real questions, whose centred vectors are `text`. Returns the last lesson."""
    lesson = Lesson(network, config, curriculum.assortment, curriculum.events, text=None)
    network.experts.standardise_to(lesson.questions.numbers)
    network.experts.products.requires_grad_(False)  # in a sampled event, only the category bears on the label
    # The counts already describe the category, and its embedding would add only the seasons of these events.
    network.experts.categories.requires_grad_("counts" not in config.experts)
    lesson.learn(config.on_events, "Sampled events", progress, continued=False)
    if curriculum.questions:
        network.requires_grad_(True)
        lesson = Lesson(network, config, curriculum.assortment, curriculum.questions, text)
        lesson.learn(config.on_questions, "Questions", progress, continued=True)
    return lesson
