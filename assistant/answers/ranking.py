"""Ranks one item's texts against a question, by the encoder's vectors and by BM25, and says how sure it is."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tact.assistant.answers.bm25 import Bm25, Scores
from tact.assistant.answers.terms import pairs, terms
from tact.assistant.answers.topics import asks_for, concepts
from tact.assistant.rasa_runtime.sentence_encoder import SentenceEncoder, Vectors


class Evidence(NamedTuple):
    """What the words alone show. Each holds one number for each text."""

    bm25: Scores
    phrases: Scores  # BM25 over pairs of neighbouring words
    coverage: Scores  # the share of the question's words that the text has
    concept: Scores  # 1 if both speak of one listed thing, in whatever words or language
    length: Scores  # the logarithm of its number of words
    figure: Scores  # 1 if the question asks for a figure and the text has one, on the same thing if that is listed


class Ranked(NamedTuple):
    score: float
    log_odds: float  # that the text answers the question, if it has no rival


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
    """Encoding is nearly all of the cost, so a text is encoded only once it is a candidate for some question."""

    def __init__(self, texts: Sequence[str], names: Sequence[str], encoder: SentenceEncoder) -> None:
        self._texts, self._name = texts, names[0]
        self._vector_of = cache(lambda text: encoder.encode([text])[0])
        self._name_terms, self._name_concepts = set(terms(", ".join(names))), concepts(", ".join(names))
        self._words, self._phrases = Bm25(list(map(terms, texts))), Bm25(list(map(pairs, texts)))
        self._concepts = list(map(concepts, texts))
        self._figures = np.array([bool(re.search(r"\d", text)) for text in texts], float)

    def shares_a_word(self, question: str) -> list[bool]:
        """For each text, whether it has one of the question's words or concepts."""
        evidence = self._in_words(question)
        return (evidence.coverage + evidence.concept > 0).tolist()

    def rank(self, question: str, vector: Vectors, rows: list[int]) -> list[Ranked]:
        """One for each of the texts at `rows`."""
        scores, odds = np.array([ORDER_WEIGHTS, CHANCE_WEIGHTS]) @ self.evidence(question, vector, rows)
        return list(map(Ranked, scores.tolist(), (odds + CHANCE_BIAS).tolist()))

    def evidence(self, question: str, vector: Vectors, rows: list[int]) -> Scores:
        """The similarity, and then each field of `Evidence`, for the texts at `rows`."""
        if any(len(term) > 1 for term in self._name_terms.intersection(terms(question))):  # one character names nothing
            name = self._vector_of(self._name)
            vector = vector - (vector @ name) * name
            vector = vector / (np.linalg.norm(vector) or 1)
        similarity = [self._vector_of(self._texts[row]) @ vector for row in rows]
        return np.vstack([similarity, np.array(self._in_words(question))[:, rows]])

    def _in_words(self, question: str) -> Evidence:
        """The item's name is no evidence: "kettle" would draw every question to the sentence on boiling."""
        asked = [term for term in dict.fromkeys(terms(question)) if term not in self._name_terms]
        bm25, coverage = self._words.score(asked)
        meant = concepts(question) - self._name_concepts
        concept = np.array([bool(meant & stated) for stated in self._concepts], float)
        return Evidence(
            bm25=bm25,
            phrases=self._phrases.score(dict.fromkeys(pairs(question)))[0],
            coverage=coverage,
            concept=concept,
            length=np.log(self._words.lengths),
            figure=self._figures * asks_for("figure", question) * (concept if meant else 1),
        )
