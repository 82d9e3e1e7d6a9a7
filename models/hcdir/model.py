"""HCDIR: which insurance suits a customer who holds none, going by their shopping."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

import torch
from msgspec import Struct

from tact.models.contract import Progress, silent
from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.messages import MAX_PURCHASES, InsuranceRequest, InsuranceResult, ranked
from tact.models.hcdir.network import Network, latest
from tact.models.hcdir.regression import Regression, rows_of, with_agent
from tact.models.ids import IdMap
from tact.models.networks import choose_device, restore_weights, weights_of
from tact.models.profiles import ProfileReader
from tact.models.storage import read_model, write_model

if TYPE_CHECKING:
    from tact.models.hcdir.data import Domains

KIND = "hcdir"


class _Details(Struct):
    config: HCDIRConfig
    products: tuple[str, ...]
    insurance: tuple[str, ...]
    profiles: ProfileReader
    sharpness: float


@dataclass(frozen=True)
class HCDIR:
    """The graph is needed only to learn. What is kept holds nothing about any one customer."""

    config: HCDIRConfig
    products: IdMap
    insurance: IdMap
    profiles: ProfileReader
    network: Network
    regression: Regression | None
    sharpness: float

    @classmethod
    def fit(
        cls,
        data: "Domains",
        config: HCDIRConfig | None = None,
        *,
        seed: int = 0,
        device: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        from tact.models.hcdir import training
        from tact.models.hcdir.overlap import Overlap
        from tact.models.hcdir.texts import Texts

        config = config or HCDIRConfig()
        overlap = Overlap.of(data)
        texts = Texts.of(data, overlap)
        network, logits = training.train_network(data, overlap, texts, config, seed, choose_device(device), progress)
        profiles, regression = ProfileReader.fit([]), None
        if config.network_share < 1:
            profiles, regression, logits = training.train_regression(overlap, texts, logits, config, progress)
        sharpness = training.best_sharpness(logits, overlap.targets[overlap.held_out])
        return cls(config, overlap.products, overlap.insurance, profiles, network, regression, sharpness)

    def score(self, requests: Sequence[InsuranceRequest]) -> list[InsuranceResult]:
        if not requests:
            return []
        purchases = [self.products.rows(request.purchases[-MAX_PURCHASES:]) for request in requests]
        with torch.inference_mode():
            logits = self.network(latest(purchases, self.config.sequence)).cpu().numpy()
        if self.regression:
            profiles = [with_agent(request.profile, request.agent_id) for request in requests]
            rows = rows_of(purchases, profiles, self.profiles, self.regression.echoes)
            logits = self.config.blend(logits, self.regression.logits(rows))
        results = []
        table = torch.from_numpy(self.sharpness * logits).softmax(1).tolist()
        for request, bought, row in zip(requests, purchases, table, strict=True):
            chances = dict(zip(self.insurance.ids, row, strict=True))
            ranking = ranked({id_: chances.get(id_, 0.0) for id_ in request.candidates})
            results.append(InsuranceResult(ranking, cold=not bought.any()))
        return results

    def save(self, folder: Path) -> None:
        details = _Details(self.config, self.products.ids, self.insurance.ids, self.profiles, self.sharpness)
        write_model(
            folder, KIND, details, weights_of(self.network) | (vars(self.regression) if self.regression else {})
        )

    @classmethod
    def load(cls, folder: Path, device: str | None = None) -> Self:
        details, arrays = read_model(folder, KIND, _Details)
        config, products, insurance = details.config, IdMap(details.products), IdMap(details.insurance)
        network = Network(products.size, len(insurance.ids), config).to(choose_device(device))
        restore_weights(network, arrays)
        regression = None
        if config.network_share < 1:
            regression = Regression(arrays["weights"], arrays["biases"], arrays["echoes"])
        return cls(config, products, insurance, details.profiles, network, regression, details.sharpness)
