"""Ranks one item's texts against a question, by the encoder's vectors and by BM25, and says how sure it is."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tact.assistant.answers.terms import terms
from tact.assistant.answers.topics import asks_for_a_figure
from tact.assistant.rasa_runtime.sentence_encoder import SentenceEncoder, Vectors

Scores = NDArray[np.float64]

SATURATION, LENGTH_NORM = 1.2, 0.75  # BM25's k1 and b


class Evidence(NamedTuple):
    """Each holds one number for each text."""

    similarity: Scores
    bm25: Scores
    coverage: Scores  # the share of the question's words that the text has, rare ones counting for more
    length: Scores  # the logarithm of its number of words
    figure: Scores  # 1 if the question asks for a figure and the text has one


# Fitted for the default encoder by `python -m benchmarks.answer_weights`.
ORDER_WEIGHTS = (8.3, 3.4, -1.1, -0.1, 0.5)
CHANCE_WEIGHTS, CHANCE_BIAS = (6.0, 0.0, 1.0, 0.0, 1.4), -2.3


class Ranker:
    def __init__(self, texts: Sequence[str], names: Sequence[str], encoder: SentenceEncoder) -> None:
        self._vectors = encoder.encode(texts)
        self._name_terms = set(terms(" ".join(names)))
        self._name_vector = encoder.encode(names[:1])[0]
        counts = [Counter(terms(text)) for text in texts]
        self._lengths = np.array([count.total() + 1 for count in counts], float)
        self._figures = np.array([bool(re.search(r"\d", text)) for text in texts], float)
        self._postings: dict[str, dict[int, int]] = defaultdict(dict)
        for row, count in enumerate(counts):
            for term, times in count.items():
                self._postings[term][row] = times

    def rank(self, question: str, vector: Vectors) -> tuple[Scores, Scores]:
        """For each text, its score and the chance that it answers the question if it scores highest."""
        evidence = np.array(self.evidence(question, vector))
        return ORDER_WEIGHTS @ evidence, 1 / (1 + np.exp(-(CHANCE_WEIGHTS @ evidence + CHANCE_BIAS)))

    def evidence(self, question: str, vector: Vectors) -> Evidence:
        """The item's name is no evidence: "kettle" would draw every question to the sentence on boiling."""
        said = list(dict.fromkeys(terms(question)))
        asked = [term for term in said if term not in self._name_terms] or said
        if len(asked) < len(said):
            vector = vector - (vector @ self._name_vector) * self._name_vector
            vector = vector / np.linalg.norm(vector)
        bm25, coverage = self._lexical(asked)
        similarity = (self._vectors @ vector).astype(float)
        return Evidence(similarity, bm25, coverage, np.log(self._lengths), self._figures * asks_for_a_figure(question))

    def _lexical(self, asked: Sequence[str]) -> tuple[Scores, Scores]:
        texts = len(self._lengths)
        damping = SATURATION * (1 - LENGTH_NORM + LENGTH_NORM * self._lengths / self._lengths.mean())
        bm25, covered, total = np.zeros(texts), np.zeros(texts), 0.0
        for term in asked:
            postings = self._postings.get(term, {})
            rarity = math.log(1 + (texts + 1) / (len(postings) + 1))
            total += rarity
            if postings:
                rows, times = list(postings), np.array(list(postings.values()))
                bm25[rows] += rarity * times / (times + damping[rows])
                covered[rows] += rarity
        # The root lets a long question count for more than a short one, without drowning the encoder.
        return (bm25 / math.sqrt(total), covered / total) if total else (bm25, covered)
