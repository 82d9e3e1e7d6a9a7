"""BM25 over a handful of texts."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]

SATURATION, LENGTH_NORM = 1.2, 0.75  # k1 and b


class Bm25:
    def __init__(self, texts: Sequence[Iterable[Hashable]]) -> None:
        """Takes each text as its terms."""
        counts = [Counter(text) for text in texts]
        self.lengths = np.array([count.total() + 1 for count in counts], float)
        self._damping = SATURATION * (1 - LENGTH_NORM + LENGTH_NORM * self.lengths / self.lengths.mean())
        self._postings: dict[Hashable, dict[int, int]] = defaultdict(dict)
        for row, count in enumerate(counts):
            for term, times in count.items():
                self._postings[term][row] = times

    def score(self, asked: Collection[Hashable]) -> tuple[Scores, Scores]:
        """Each text's score, and the share of the terms that it has, rare ones counting for more."""
        texts = len(self.lengths)
        scores, covered, total = np.zeros(texts), np.zeros(texts), 0.0
        for term in asked:
            postings = self._postings.get(term, {})
            rarity = math.log(1 + (texts + 1) / (len(postings) + 1))
            total += rarity
            if postings:
                rows, times = list(postings), np.array(list(postings.values()))
                scores[rows] += rarity * times / (times + self._damping[rows])
                covered[rows] += rarity
        # The root lets a long question count for more than a short one, without drowning the encoder.
        return (scores / math.sqrt(total), covered / total) if total else (scores, covered)
