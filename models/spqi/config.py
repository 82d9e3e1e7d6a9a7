"""SPQI's options. Every ablation is one of them."""

from typing import Literal, Self

import msgspec

from tact.models.schedule import Schedule

Expert = Literal["text", "product", "behaviour", "counts"]


class SPQIConfig(msgspec.Struct, frozen=True, kw_only=True):
    experts: tuple[Expert, ...] = ("text", "product", "behaviour", "counts")
    fusion: Literal["moe", "concat"] = "moe"
    width: int = 48
    graph_layers: int = 1
    dense_layers: int = 1
    heads: int = 2
    neighbours: int = 4
    max_events: int = 600_000
    """The most events to sample from purchases. A small shop gets fewer."""
    min_questions: int = 1000
    """Real questions are ignored until this many have a label."""
    on_events: Schedule = Schedule(epochs=3, batch_size=512, learning_rate=6e-3, weight_decay=0.3, anneal=True)
    on_questions: Schedule = Schedule(epochs=10, batch_size=128, learning_rate=5e-4, weight_decay=0.1, patience=2)

    def __post_init__(self) -> None:
        if not self.experts:
            raise ValueError("SPQI needs at least one expert")
        if self.width % self.heads:
            raise ValueError("the width must be a multiple of the heads")

    @classmethod
    def paper(cls) -> Self:
        return cls(
            experts=("text", "product", "behaviour"),
            width=1024,
            graph_layers=4,
            dense_layers=0,
            heads=4,
            max_events=100_000,
            on_events=Schedule(epochs=3, batch_size=512, learning_rate=5e-4, weight_decay=0.3, anneal=True),
            on_questions=Schedule(epochs=10, batch_size=128, learning_rate=1e-4, patience=2),
        )
