"""SPQI: the chance that a product question is followed by a purchase in the product's category within 28 days."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray

from tact.models.calibration import Calibration
from tact.models.contract import Progress, silent
from tact.models.errors import ModelError
from tact.models.fitting import seeded
from tact.models.ids import UNKNOWN, Rows
from tact.models.networks import choose_device, restore_weights, weights_of
from tact.models.spqi.assortment import Assortment
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.features import Numbers, describe
from tact.models.spqi.graph import Neighbours
from tact.models.spqi.messages import HISTORY_DAYS, MAX_PURCHASES, QuestionRequest, QuestionResult
from tact.models.spqi.network import Network, Questions
from tact.models.storage import read_model, write_model

if TYPE_CHECKING:  # scoring needs no Polars
    from tact.models.spqi.curriculum import Curriculum
    from tact.models.spqi.data import Shopping

KIND = "spqi"


class _Details(msgspec.Struct):
    config: SPQIConfig
    calibration: Calibration
    products: tuple[str, ...]
    categories: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class SPQI:
    config: SPQIConfig
    assortment: Assortment
    network: Network
    calibration: Calibration
    neighbours: Neighbours
    base_rates: NDArray[np.float64]  # by category: the cold answer
    mean_text: NDArray[np.float32]  # empty while the text expert is off

    @property
    def uses_text(self) -> bool:
        return self.mean_text.size > 0

    @classmethod
    def fit(
        cls,
        data: "Shopping",
        config: SPQIConfig | None = None,
        *,
        seed: int = 0,
        device: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        from tact.models.spqi.curriculum import Curriculum

        config = config or SPQIConfig()
        with seeded(seed):
            curriculum = Curriculum.prepare(data, config, seed, choose_device(device), progress)
        return cls.learn(curriculum, config, seed=seed, device=device, progress=progress)

    @classmethod
    def learn(
        cls,
        curriculum: "Curriculum",
        config: SPQIConfig,
        *,
        seed: int = 0,
        device: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        """The second half of `fit`, so that several configurations can share one set of features."""
        from tact.models.spqi.training import teach

        shop, questions = curriculum.assortment, curriculum.questions
        vectors = questions.vectors if questions and "text" in config.experts else None
        mean_text = np.zeros(0, dtype=np.float32) if vectors is None else vectors.mean(axis=0)
        with seeded(seed):
            network = Network(config, shop.embedding_rows, mean_text.size).to(choose_device(device))
            lesson = teach(network, curriculum, config, None if vectors is None else vectors - mean_text, progress)
        return cls(config, shop, network, *lesson.conclude(), lesson.base_rates(), mean_text)

    def score(self, requests: Sequence[QuestionRequest]) -> list[QuestionResult]:
        shop, results, warm = self.assortment, [], {}
        for row, request in enumerate(requests):
            token, category = shop.locate(request.product_id, request.category)
            history = request.history.window(request.as_of, HISTORY_DAYS, MAX_PURCHASES)
            results.append(QuestionResult(float(self.base_rates[category]), cold=True))
            if category != UNKNOWN and history.times:
                bought, times = shop.products.rows(history.product_ids), np.array(history.times)
                [numbers] = describe(shop, bought, times, request.as_of, np.array([token]), np.array([category]))
                warm[row] = token, category, request.as_of, numbers, self._text(request.vector)
        if warm:
            probabilities = self.probabilities(*map(np.array, zip(*warm.values(), strict=True)))
            for row, probability in zip(warm, probabilities.tolist(), strict=True):
                results[row] = QuestionResult(probability)
        return results

    @torch.inference_mode()
    def probabilities(
        self, tokens: Rows, categories: Rows, as_of: Rows, numbers: Numbers, text: Numbers | None = None
    ) -> NDArray[np.float64]:
        """The second half of `score`, for questions that are already described."""
        tensor = partial(torch.as_tensor, device=self.network.theta.weight.device)
        ids = self.assortment.embedding_ids(tokens, categories)
        questions = Questions(tensor(ids), tensor(numbers), None if text is None else tensor(text))
        logits, _ = self.network(questions, *map(tensor, self.neighbours.of(tokens, as_of)))
        return self.calibration(logits.cpu().numpy())

    def _text(self, vector: bytes | None) -> NDArray[np.float32]:
        if vector is None or not self.uses_text:
            return np.zeros_like(self.mean_text)
        if len(vector) != self.mean_text.nbytes:
            raise ModelError(f"the question's vector must be {self.mean_text.size} float32 numbers")
        return np.frombuffer(vector, dtype=np.float32) - self.mean_text

    def save(self, folder: Path) -> None:
        shop = self.assortment
        details = _Details(self.config, self.calibration, shop.products.ids, shop.categories.ids)
        arrays = weights_of(self.network) | shop.arrays() | self.neighbours.arrays()
        write_model(folder, KIND, details, arrays | {"base_rates": self.base_rates, "mean_text": self.mean_text})

    @classmethod
    def load(cls, folder: Path, device: str | None = None) -> Self:
        details, arrays = read_model(folder, KIND, _Details)
        shop = Assortment.restore(details.products, details.categories, arrays)
        network = Network(details.config, shop.embedding_rows, arrays["mean_text"].size).to(choose_device(device))
        restore_weights(network, arrays)
        neighbours = Neighbours.restore(arrays)
        return cls(
            details.config, shop, network, details.calibration, neighbours, arrays["base_rates"], arrays["mean_text"]
        )
