"""Ranks one product's texts against a question."""

from collections.abc import Collection, Sequence

import numpy as np

from tact.assistant.answers.terms import terms
from tact.assistant.rasa_runtime.sentence_encoder import SentenceEncoder, Vectors

THRESHOLD = 0.45


class Ranker:
    def __init__(self, texts: Sequence[str], encoder: SentenceEncoder) -> None:
        self._vectors = encoder.encode(texts)
        self._terms = [set(terms(text)) for text in texts]

    def scores(self, asked: Collection[str], vector: Vectors) -> Vectors:
        shared = np.array([len(own.intersection(asked)) / max(len(asked), 1) for own in self._terms], np.float32)
        return self._vectors @ vector + 0.3 * shared
