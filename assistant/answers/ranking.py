"""Ranks one item's texts against a question, by the encoder's vectors and by BM25, and says how sure it is."""

import math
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
    log_odds: float  # that the text answers the question, if it has no rival
    shares_a_word: bool


# Fitted for the default encoder by `python -m benchmarks.answer_weights`.
ORDER_WEIGHTS = (8.1, 3.1, 0.4, -1.0, 1.8, -0.1, 0.4)
CHANCE_WEIGHTS, RIVALRY_WEIGHT, CHANCE_BIAS = (3.7, 0.0, 0.0, 1.4, 1.9, 0.0, 1.2), -0.8, -1.1
MOST_ANSWERING = 3  # of texts that score alike; any more are taken to be about different cases


def rivalry(score: float, scores: Scores) -> float:
    """The other texts' share, which counts for more in a crowd: of a few texts, two may well both answer."""
    return (1 - _share(score, scores)) * math.log(len(scores))


def chance(best: Ranked, among: Sequence[Ranked]) -> float:
    """That the text chosen from among these answers the question."""
    scores = np.array([each.score for each in among])
    log_odds = best.log_odds + RIVALRY_WEIGHT * rivalry(best.score, scores)
    return min(1 / (1 + math.exp(-log_odds)), MOST_ANSWERING * _share(best.score, scores))


def _share(score: float, scores: Scores) -> float:
    return float(1 / np.exp(scores - score).sum())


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
        shared = evidence.coverage + evidence.concept > 0
        return list(map(Ranked, scores.tolist(), (odds + CHANCE_BIAS).tolist(), shared.tolist()))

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
