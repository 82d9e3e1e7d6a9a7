"""HCDIR's settings. The paper's ablations are among them."""

from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tact.models.schedule import Schedule


class HCDIRConfig(Struct, frozen=True, kw_only=True):
    agents: bool = True
    properties: bool = True
    relational_attention: bool = True  # alone, it is the paper's HCDIR-RGCN
    meta_path_attention: bool = True  # alone, HCDIR-HAN; with neither, EMCDR-GRU

    rank_through_mapping: bool = True  # the mapping and the GRU also learn from the ranking that they lead to
    network_share: float = 0.2  # of the logits; the rest is a regression's, on the whole basket and the profile

    width: int = 32
    heads: int = 8
    fan_out: int = 8  # neighbours sampled for each relation and each meta-path
    sequence: int = 30  # the latest purchases, which the GRU reads
    graph_schedule: Schedule = Schedule(epochs=10, batch_size=64, learning_rate=1e-2)
    source_schedule: Schedule = Schedule(epochs=3, batch_size=64, learning_rate=1e-2)
    mapping_schedule: Schedule = Schedule(epochs=20, batch_size=64, learning_rate=3e-3, patience=3)
    max_examples: int | None = 100_000  # that a stage sees in all: many customers need few epochs

    def blend(self, network: NDArray[np.float32], regression: NDArray[np.float32]) -> NDArray[np.float32]:
        return self.network_share * network + (1 - self.network_share) * regression

    @classmethod
    def paper(cls) -> Self:
        """Bi et al.'s three stages alone, with the settings that they give."""
        schedule = Schedule(epochs=20, batch_size=32, learning_rate=1e-3, patience=5)
        return cls(
            rank_through_mapping=False,
            network_share=1.0,
            sequence=50,
            graph_schedule=schedule,
            source_schedule=schedule,
            mapping_schedule=schedule,
            max_examples=None,
        )
