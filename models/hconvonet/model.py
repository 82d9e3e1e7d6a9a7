"""HConvoNet: the chance that a running dialogue ends in a policy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import torch
from msgspec import Struct

from tact.models.calibration import Calibration
from tact.models.contract import Progress, silent
from tact.models.errors import require
from tact.models.fitting import seeded
from tact.models.hconvonet.config import HConvoNetConfig
from tact.models.hconvonet.hearing import Listener
from tact.models.hconvonet.messages import CUSTOMER, IntentRequest, IntentResult
from tact.models.hconvonet.network import Batch, Network
from tact.models.hconvonet.regression import Regression
from tact.models.hconvonet.vocabulary import Vocabulary
from tact.models.networks import choose_device, restore_weights, weights_of
from tact.models.profiles import ProfileReader
from tact.models.storage import read_model, write_model
from tact.models.words import starting_vectors

if TYPE_CHECKING:
    from tact.models.hconvonet.data import Conversations

KIND = "hconvonet"
COLD = IntentResult(0.0, cold=True)


class _Details(Struct):
    config: HConvoNetConfig
    vocabulary: Vocabulary
    profiles: ProfileReader
    calibration: Calibration


@dataclass(frozen=True)
class HConvoNet:
    config: HConvoNetConfig
    listener: Listener
    profiles: ProfileReader
    network: Network
    regression: Regression | None
    calibration: Calibration

    @classmethod
    def fit(
        cls,
        data: "Conversations",
        config: HConvoNetConfig | None = None,
        *,
        seed: int = 0,
        device: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        from tact.models.hconvonet.examples import Examples
        from tact.models.hconvonet.training import train_network

        config = config or HConvoNetConfig()
        requests = data.requests()
        spoken = list(zip(data.outcomes["customer_id"], requests, strict=True))
        lines = [
            (customer, speaker == CUSTOMER, text) for customer, request in spoken for speaker, text in request.dialogue
        ]
        listener = Listener(Vocabulary.fit(lines, data.ordinary_talk), config)
        # One profile for each customer, so that a value counts as shared only between different people.
        profiles = ProfileReader.fit({id_: request.profile for id_, request in spoken if config.profile}.values())
        require("profile fields", len(profiles.fields), 0 if config.conversation else 1)
        examples = Examples.of(data.outcomes, requests, listener, profiles)

        with seeded(seed) as random:
            network = Network(listener.words.size, profiles, config)
            vectors = starting_vectors(listener.words.ids, data.word_vectors, config.word_width, random)
            network.words.weight.data[1:] = torch.from_numpy(vectors)
            logits = config.network_share * train_network(network.to(choose_device(device)), examples, progress)
        regression = None
        if config.network_share < 1:
            regression, own_logits = Regression.fit(examples, listener.phrases.size, profiles.size)
            logits = logits + (1 - config.network_share) * own_logits
        calibration = Calibration.fit(logits, examples.labels[examples.held_out])
        return cls(config, listener, profiles, network, regression, calibration)

    def score(self, requests: Sequence[IntentRequest]) -> list[IntentResult]:
        heard = [self.listener.hear(request.dialogue) for request in requests]
        profiles = [request.profile for request, dialogue in zip(requests, heard, strict=True) if dialogue]
        if not profiles:
            return [COLD] * len(requests)
        batch = Batch([dialogue for dialogue in heard if dialogue], *self.profiles.read(profiles))
        with torch.inference_mode():
            logits = self.config.network_share * self.network(batch, remember=True).cpu().numpy().astype(np.float64)
        if self.regression:
            logits += (1 - self.config.network_share) * self.regression.logits(batch)
        probabilities = iter(self.calibration(logits).tolist())
        return [IntentResult(next(probabilities)) if dialogue else COLD for dialogue in heard]

    def save(self, folder: Path) -> None:
        details = _Details(self.config, self.listener.vocabulary, self.profiles, self.calibration)
        write_model(
            folder, KIND, details, weights_of(self.network) | (vars(self.regression) if self.regression else {})
        )

    @classmethod
    def load(cls, folder: Path, device: str | None = None) -> Self:
        details, arrays = read_model(folder, KIND, _Details)
        config = details.config
        listener = Listener(details.vocabulary, config)
        network = Network(listener.words.size, details.profiles, config).to(choose_device(device))
        restore_weights(network, arrays)
        regression = None
        if config.network_share < 1:
            regression = Regression(arrays["rarity"], arrays["scales"], arrays["weights"])
        return cls(config, listener, details.profiles, network, regression, details.calibration)
