"""Ranks one item's texts against a question, by the encoder's vectors and by BM25, and says how sure it is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tact.assistant.answers.bm25 import Bm25, Scores
from tact.assistant.answers.terms import pairs, terms
from tact.assistant.answers.topics import asks_for, concepts
from tact.assistant.rasa_runtime.sentence_encoder import SentenceEncoder, Vectors


class Evidence(NamedTuple):
    """Each holds one number for each text."""

    similarity: Scores
    bm25: Scores
    phrases: Scores  # BM25 over pairs of neighbouring words
    coverage: Scores  # the share of the question's words that the text has
    concept: Scores  # 1 if both speak of one listed thing, in whatever words or language
    length: Scores  # the logarithm of its number of words
    figure: Scores  # 1 if the question asks for a figure and the text has one, on the same thing if that is listed


class Ranked(NamedTuple):
    score: float
    chance: float  # that the text answers the question, if it scores highest
    shares_a_word: bool


# Fitted for the default encoder by `python -m benchmarks.answer_weights`.
ORDER_WEIGHTS = (8.1, 3.1, 0.4, -1.0, 1.8, -0.1, 0.4)
CHANCE_WEIGHTS, CHANCE_BIAS = (4.9, 0.0, 0.0, 1.5, 2.9, 0.0, 1.1), -2.1


class Ranker:
    def __init__(self, texts: Sequence[str], names: Sequence[str], encoder: SentenceEncoder) -> None:
        self._vectors = encoder.encode(texts)
        self._name_terms, self._name_concepts = set(terms(", ".join(names))), concepts(", ".join(names))
        self._name_vector = encoder.encode(names[:1])[0]
        self._words, self._phrases = Bm25(list(map(terms, texts))), Bm25(list(map(pairs, texts)))
        self._concepts = list(map(concepts, texts))
        self._figures = np.array([bool(re.search(r"\d", text)) for text in texts], float)

    def rank(self, question: str, vector: Vectors) -> list[Ranked]:
        """One for each text, in their order."""
        evidence = self.evidence(question, vector)
        scores, odds = np.array([ORDER_WEIGHTS, CHANCE_WEIGHTS]) @ np.array(evidence)
        chances, shared = 1 / (1 + np.exp(-odds - CHANCE_BIAS)), evidence.coverage + evidence.concept > 0
        return list(map(Ranked, scores.tolist(), chances.tolist(), shared.tolist()))

    def evidence(self, question: str, vector: Vectors) -> Evidence:
        """The item's name is no evidence: "kettle" would draw every question to the sentence on boiling."""
        said = dict.fromkeys(terms(question))
        asked = [term for term in said if term not in self._name_terms]
        if any(len(term) > 1 for term in self._name_terms.intersection(said)):  # one character names nothing
            vector = vector - (vector @ self._name_vector) * self._name_vector
            vector = vector / (np.linalg.norm(vector) or 1)
        bm25, coverage = self._words.score(asked)
        meant = concepts(question) - self._name_concepts
        concept = np.array([bool(meant & stated) for stated in self._concepts], float)
        return Evidence(
            similarity=(self._vectors @ vector).astype(float),
            bm25=bm25,
            phrases=self._phrases.score(dict.fromkeys(pairs(question)))[0],
            coverage=coverage,
            concept=concept,
            length=np.log(self._words.lengths),
            figure=self._figures * asks_for("figure", question) * (concept if meant else 1),
        )
