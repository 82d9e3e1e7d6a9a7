"""The words and phrases that HConvoNet knows, and which of them mark a line as ordinary shopping talk."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Self

from msgspec import Struct

from tact.models.words import cut, stem

MAX_CHARACTERS = 600
MIN_CUSTOMERS = 3  # one person's own words teach nothing, and may be their name or number
MAX_TERMS = 100_000
LANGUAGE_SIZE = 30_000
MAX_EVIDENCE = 3.0  # so that no one word decides

# No negation is among them: "I don't want it" must not become "want".
STOP_WORDS = frozenset(
    """a an the and or of to in on at for with as by from is am are was were be been it its it's this that these those
    so just uh um oh 的 了 着 是 在 和 与 也 就 这 那 个 啊 呀 吧 呢 哦 嗯""".split()  # noqa: SIM905
)


def words_of(text: str) -> list[str]:
    return cut(text[:MAX_CHARACTERS])


def phrases_of(words: Sequence[str]) -> list[str]:
    """Stems and pairs of them, stop words included."""
    stems = [stem(word) for word in words]
    return stems + [f"{first} {second}" for first, second in pairwise(stems)]


class Vocabulary(Struct, frozen=True):
    """`evidence` is the log of how much likelier a stem is in customers' conversations than in ordinary talk."""

    words: list[str]
    phrases: list[str]
    evidence: dict[str, float]
    evidence_of_unknown: float

    @classmethod
    def fit(cls, heard: Sequence[tuple[str, bool, str]], ordinary_talk: Iterable[str]) -> Self:
        """`heard` holds each line's customer id, whether the customer spoke it, and its text."""
        lines = [(customer, words_of(text)) for customer, _, text in heard]
        own = [line for line, (_, spoken, _) in zip(lines, heard, strict=True) if spoken]
        shared = set(_shared(own, lambda words: map(stem, words)))
        conversations = Counter(stem(word) for _, words in own for word in words)
        ordinary = Counter(stem(word) for text in ordinary_talk for word in words_of(text))
        in_conversations, in_ordinary = _chances(conversations), _chances(ordinary)

        def evidence(word: str) -> float:
            ratio = in_conversations(conversations[word] if word in shared else 0) / in_ordinary(ordinary[word])
            return min(max(math.log(ratio), -MAX_EVIDENCE), MAX_EVIDENCE)

        return cls(
            words=_shared(lines, lambda words: set(words) - STOP_WORDS),
            phrases=_shared(lines, phrases_of),
            evidence={word: evidence(word) for word in sorted(shared | set(ordinary))},
            evidence_of_unknown=evidence(""),
        )

    def is_ordinary(self, words: Iterable[str]) -> bool:
        """Naive Bayes. Given no ordinary talk to learn from, a line is ordinary when its words are mostly new."""
        return sum(self.evidence.get(stem(word), self.evidence_of_unknown) for word in words) <= 0


def _shared(lines: Iterable[tuple[str, list[str]]], terms: Callable[[list[str]], Iterable[str]]) -> list[str]:
    """The terms that turn up in several customers' lines."""
    uses = {(customer, term) for customer, words in lines for term in terms(words)}
    customers = Counter(term for _, term in uses)
    common = sorted((-count, term) for term, count in customers.items() if count >= MIN_CUSTOMERS)
    return sorted(term for _, term in common[:MAX_TERMS])


def _chances(counts: Counter[str]) -> Callable[[int], float]:
    """A word's chance from its count, smoothed as in Witten and Bell (1991)."""
    kinds, total = len(counts) + 1, counts.total()
    return lambda count: (count + kinds / LANGUAGE_SIZE) / (total + kinds)
