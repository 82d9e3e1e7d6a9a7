"""The paper's network: the profile module beside the conversation module, under one softmax."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from tact.models.hconvonet.config import HConvoNetConfig
from tact.models.hconvonet.hearing import Utterance
from tact.models.hconvonet.layers import DeepFM, SequenceEncoder
from tact.models.profiles import ProfileReader

GROUP = 128  # utterances


class Batch(NamedTuple):
    """Dialogues, none of them empty, with their profiles as `ProfileReader.read` gives them."""

    dialogues: Sequence[Sequence[Utterance]]
    features: NDArray[np.int64]
    values: NDArray[np.float32]


class Network(nn.Module):
    def __init__(self, words: int, profiles: ProfileReader, config: HConvoNetConfig) -> None:
        super().__init__()
        self.config, hidden = config, config.hidden
        self.words = nn.Embedding(words, config.word_width)
        self.utterance_level = SequenceEncoder(config.word_width, hidden, config.self_attention, config.pooling)
        self.conversation_level = SequenceEncoder(2 * hidden, hidden, config.self_attention, config.pooling)
        self.profile = None
        if profiles.fields:
            self.profile = DeepFM(profiles.size, len(profiles.fields), config.field_width, hidden, config.dropout)
        self.output = nn.Linear(2 * hidden * config.conversation + (self.profile.width if self.profile else 0), 1)

    def forward(self, batch: Batch, *, remember: bool = False) -> Tensor:
        """The logit of a purchase, which is the difference of the two that equation 15 takes a softmax of.

        With `remember`, an utterance keeps its vector for later calls. That is only right once the weights are final.
        """
        parts = []
        if self.profile:
            parts.append(self.profile(self._tensor(batch.features), self._tensor(batch.values)))
        if self.config.conversation:
            parts.append(self._conversations([self._read(dialogue) for dialogue in batch.dialogues], remember))
        return self.output(self._drop(torch.cat(parts, dim=1))).squeeze(1)

    def _read(self, dialogue: Sequence[Utterance]) -> list[Utterance]:
        read = [utterance for utterance in dialogue if utterance.from_customer or self.config.network_reads_agent]
        return read[-self.config.max_utterances :]

    def _conversations(self, dialogues: Sequence[Sequence[Utterance]], remember: bool) -> Tensor:
        # Prefixes of one conversation share utterances, and each is encoded once.
        said = dict.fromkeys(utterance for dialogue in dialogues for utterance in dialogue)
        distinct = sorted(said, key=lambda utterance: len(utterance.words))
        vectors = self._remembered(distinct) if remember else self._utterances(distinct)
        row = {utterance: i for i, utterance in enumerate(distinct)}
        rows, lengths = self._padded([[row[utterance] for utterance in dialogue] for dialogue in dialogues])
        return self.conversation_level(F.embedding(rows, vectors), lengths)

    def _utterances(self, utterances: Sequence[Utterance]) -> Tensor:
        """In order of length, they go in groups that need little padding."""
        vectors = []
        for start in range(0, len(utterances), GROUP):
            rows, lengths = self._padded([utterance.words for utterance in utterances[start : start + GROUP]])
            vectors.append(self.utterance_level(self._drop(self.words(rows)), lengths))
        return torch.cat(vectors)

    def _remembered(self, utterances: Sequence[Utterance]) -> Tensor:
        if new := [utterance for utterance in utterances if utterance.vector is None]:
            for utterance, vector in zip(new, self._utterances(new), strict=True):
                utterance.vector = vector.clone()  # a view would keep its whole batch alive
        return torch.stack([utterance.vector for utterance in utterances if utterance.vector is not None])

    def _padded(self, sequences: Sequence[list[int]]) -> tuple[Tensor, list[int]]:
        lengths = [len(sequence) for sequence in sequences]
        longest = max(lengths)
        return self._tensor(np.array([sequence + [0] * (longest - len(sequence)) for sequence in sequences])), lengths

    def _tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.as_tensor(array, device=self.output.bias.device)

    def _drop(self, tensor: Tensor) -> Tensor:
        """An utterance's words share one mask (Gal and Ghahramani, 2016)."""
        if not self.training:
            return tensor
        return tensor * F.dropout(torch.ones_like(tensor[:, :1] if tensor.ndim == 3 else tensor), self.config.dropout)
