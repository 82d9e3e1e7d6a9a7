"""Words, and the pretrained vectors that they start from."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

WordVectors = Callable[[Sequence[str]], NDArray[np.float32]]
"""Gives a row for each word: zeros for a word that it does not know."""

_RUNS = re.compile(r"([\u3400-\u9fff]+)|([^\W_\u3400-\u9fff]+(?:'[a-z]+)?)")


class Tokenizer(Protocol):
    def ids(self, text: str) -> list[int]:
        """The text's pieces, without special ones."""


def cut(text: str) -> list[str]:
    """Lower-case words without punctuation. jieba cuts the Chinese, in simplified script."""
    words: list[str] = []
    for chinese, other in _RUNS.findall(unicodedata.normalize("NFKC", text).lower().replace("’", "'")):
        words += _chinese_cutter()(chinese) if chinese else [other]
    return words


def stem(word: str) -> str:
    """Crude, but enough for "dogs" to meet "dog", and "insured" to meet "insurance"."""
    return word.removesuffix("s")[:5] if len(word) > 3 else word


@cache
def _chinese_cutter() -> Callable[[str], list[str]]:
    import jieba
    from opencc import OpenCC

    # Left alone, jieba logs to the terminal and loads a marshalled cache from the shared temporary folder.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    simplify = OpenCC("t2s").convert
    return lambda text: tokenizer.lcut(simplify(text))


def encoder_vectors(tokenizer: Tokenizer, table: NDArray[np.floating]) -> WordVectors:
    """A word's vector is the mean of its pieces' rows in a text encoder's input embedding table."""

    def vectors(words: Sequence[str]) -> NDArray[np.float32]:
        rows = np.zeros((len(words), table.shape[1]), np.float32)
        for row, word in zip(rows, words, strict=True):
            if pieces := tokenizer.ids(word):
                row[:] = table[pieces].mean(0)
        return rows

    return vectors


def word2vec_vectors(path: Path) -> WordVectors:
    """Vectors from a file in word2vec's text format. Only the rows asked for are kept in memory."""

    def vectors(words: Sequence[str]) -> NDArray[np.float32]:
        position = {word: i for i, word in enumerate(words)}
        with path.open(encoding="utf-8") as lines:
            rows = np.zeros((len(words), int(next(lines).split()[1])), np.float32)
            for line in lines:
                word, _, numbers = line.partition(" ")
                if word in position:
                    rows[position[word]] = numbers.split()
        return rows

    return vectors


def starting_vectors(
    words: Sequence[str], source: WordVectors | None, width: int, random: np.random.Generator
) -> NDArray[np.float32]:
    """The source's vectors on their `width` principal axes, at unit variance. Words that it lacks start at random."""
    rows = random.standard_normal((len(words), width), dtype=np.float32)
    if source is None:
        return rows
    given = source(words)
    known = given.any(1)
    centred = given[known] - given[known].sum(0) / max(known.sum(), 1)
    if centred.any():
        axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :width]
        projected = centred @ axes
        rows[known, : axes.shape[1]] = projected / projected.std()
    return rows
