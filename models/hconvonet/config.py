"""HConvoNet's settings. The paper's ablations are among them."""

from typing import Literal, Self

from msgspec import Struct

from tact.models.schedule import Schedule

Pooling = Literal["max", "mean"]


class HConvoNetConfig(Struct, frozen=True, kw_only=True):
    profile: bool = True
    conversation: bool = True
    self_attention: bool = True
    pooling: Pooling = "max"

    network_reads_agent: bool = False  # a live chat has no agent in it
    skip_ordinary_talk: bool = True
    network_share: float = 0.2  # of the logit; the rest is a regression's, on phrases and the profile

    max_utterances: int = 12  # the network reads the latest utterances, and the first words of each
    max_words: int = 24
    word_width: int = 48
    hidden: int = 24
    field_width: int = 8
    dropout: float = 0.3
    schedule: Schedule = Schedule(epochs=10, batch_size=48, learning_rate=3e-3, weight_decay=0.05, patience=2)
    halve_rate_every: int = 20  # epochs
    max_examples: int | None = 20_000  # conversations that the network sees in all: many need few epochs

    @classmethod
    def paper(cls) -> Self:
        """Kang et al.'s network alone, with the settings that they give."""
        return cls(
            network_reads_agent=True,
            skip_ordinary_talk=False,
            network_share=1.0,
            max_utterances=40,
            max_words=50,
            word_width=300,
            hidden=32,
            dropout=0.5,
            schedule=Schedule(epochs=60, batch_size=32, learning_rate=2e-4, patience=10),
            max_examples=None,
        )
