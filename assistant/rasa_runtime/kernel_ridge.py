"""Labels a sentence by its likeness to every example: kernel ridge regression over meaning, words and spelling.

The kernel is squared, so it sees pairs of features. That lets "add" mean one thing beside a food and another beside
a meeting, which no linear classifier can learn. It needs no Rasa, so tests and benchmarks run it directly.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy.linalg import solve

Words = Sequence[str]
Floats = np.ndarray[Any, np.dtype[np.float32]]

# The vectors' main directions. A third of them label as well as all, and a turn reads a third of the memory.
DIRECTIONS = 128
WORDS_WEIGHT, SPELLING_WEIGHT, OFFSET = 0.7, 0.3, 0.5
RIDGE = 0.3
EXAMPLES, ARRAYS = "examples.json", "arrays.npz"


def words_and_pairs(words: Words) -> set[str]:
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


def spellings(words: Words) -> set[str]:
    """Pieces of words, which outlast a typo or a wrong cut. One Chinese character says as much as three letters."""
    pieces: set[str] = set()
    for word in words:
        text, lengths = (f" {word} ", (3, 4)) if word.isascii() else (word, (1, 2))
        pieces.update(text[start : start + n] for n in lengths for start in range(len(text) - n + 1))
    return pieces


class Overlap:
    """The cosine between one sentence's set of features and each example's, from an inverted index."""

    def __init__(self, features_of: Callable[[Words], set[str]], examples: Sequence[Words]) -> None:
        self._features_of = features_of
        rows, sizes = defaultdict(list), []
        for row, features in enumerate(map(features_of, examples)):
            sizes.append(max(len(features), 1))
            for feature in features:
                rows[feature].append(row)
        self._rows = {feature: np.array(found) for feature, found in rows.items()}
        self._lengths = np.sqrt(sizes, dtype=np.float32)

    def __call__(self, words: Words) -> Floats:
        features = self._features_of(words)
        found = [self._rows[feature] for feature in features if feature in self._rows]
        if not found:
            return np.zeros_like(self._lengths)
        shared = np.bincount(np.concatenate(found), minlength=len(self._lengths)).astype(np.float32)
        return shared / (self._lengths * len(features) ** 0.5)


class Kernel:
    def __init__(self, examples: Sequence[Words], vectors: Floats, directions: Floats) -> None:
        self.examples, self.vectors, self.directions = examples, vectors, directions
        self._words, self._spelling = Overlap(words_and_pairs, examples), Overlap(spellings, examples)

    def __call__(self, words: Words, vector: Floats) -> Floats:
        meaning = self.vectors @ (vector @ self.directions)
        return np.square(meaning + WORDS_WEIGHT * self._words(words) + SPELLING_WEIGHT * self._spelling(words) + OFFSET)


class KernelRidge:
    def __init__(self, kernel: Kernel, labels: Sequence[str], weights: Floats) -> None:
        self._kernel, self._labels, self._weights = kernel, labels, weights

    @classmethod
    def fit(cls, examples: Sequence[Words], vectors: Floats, labels: Sequence[str]) -> "KernelRidge":
        """Solved exactly, so there is no seed and no epoch. Memory grows with the square of the examples."""
        directions = np.ascontiguousarray(np.linalg.eigh(vectors.T @ vectors)[1][:, -DIRECTIONS:])
        kernel = Kernel(examples, vectors @ directions, directions)
        likeness = np.empty((len(examples), len(examples)), dtype=np.float32)
        for row, (words, vector) in enumerate(zip(examples, vectors, strict=True)):
            likeness[row] = kernel(words, vector)
            likeness[row, row] += RIDGE
        names, columns = np.unique(labels, return_inverse=True)
        targets = np.eye(len(names), dtype=np.float32)[columns]
        return cls(kernel, names.tolist(), solve(likeness.T, targets, assume_a="pos", overwrite_a=True))

    def rank(self, words: Words, vector: Floats, top: int) -> list[tuple[str, float]]:
        """The likeliest labels. A score estimates the label's probability, and is cut to lie between 0 and 1."""
        scores = self._kernel(words, vector) @ self._weights
        return [
            (self._labels[column], min(max(float(scores[column]), 0.0), 1.0)) for column in (-scores).argsort()[:top]
        ]

    def save(self, folder: Path) -> None:
        kernel = self._kernel
        (folder / EXAMPLES).write_text(json.dumps({"examples": kernel.examples, "labels": self._labels}))
        np.savez(folder / ARRAYS, vectors=kernel.vectors, directions=kernel.directions, weights=self._weights)

    @classmethod
    def load(cls, folder: Path) -> "KernelRidge":
        texts = json.loads((folder / EXAMPLES).read_text())
        with np.load(folder / ARRAYS) as arrays:
            kernel = Kernel(texts["examples"], arrays["vectors"], arrays["directions"])
            return cls(kernel, texts["labels"], arrays["weights"])
