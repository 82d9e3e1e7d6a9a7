"""From a dialogue's text to what the model reads. Training and serving both come this way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from tact.models.hconvonet.config import HConvoNetConfig
from tact.models.hconvonet.messages import CUSTOMER, MAX_UTTERANCES
from tact.models.hconvonet.vocabulary import MAX_CHARACTERS, Vocabulary, phrases_of, words_of
from tact.models.ids import IdMap

REMEMBERED_LINES = 16_384


@dataclass(slots=True, eq=False)
class Utterance:
    from_customer: bool
    words: list[int]
    phrases: NDArray[np.int64]
    vector: Tensor | None = None  # set when first scored, so that a turn encodes only its new line


class Listener:
    def __init__(self, vocabulary: Vocabulary, config: HConvoNetConfig) -> None:
        self.vocabulary, self._config = vocabulary, config
        self.words, self.phrases = IdMap(vocabulary.words), IdMap(vocabulary.phrases)
        self._remembered = lru_cache(REMEMBERED_LINES)(self._utterance)

    def hear(self, dialogue: Sequence[tuple[str, str]]) -> list[Utterance]:
        """The latest lines that have something to say. There are none unless one of them is the customer's."""
        lines = dialogue[-MAX_UTTERANCES:]
        heard = (self._remembered(speaker == CUSTOMER, text[:MAX_CHARACTERS]) for speaker, text in lines)
        utterances = [utterance for utterance in heard if utterance]
        return utterances if any(utterance.from_customer for utterance in utterances) else []

    def _utterance(self, from_customer: bool, text: str) -> Utterance | None:
        words = words_of(text)
        if from_customer and self._config.skip_ordinary_talk and self.vocabulary.is_ordinary(words):
            return None
        rows = [row for row in map(self.words.row, words) if row][: self._config.max_words]
        phrases = self.phrases.rows(phrases_of(words))
        return Utterance(from_customer, rows, phrases[phrases > 0]) if rows else None
