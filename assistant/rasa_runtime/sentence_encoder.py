"""Turns a sentence into a vector. Both environments run this file, so it imports nothing from Rasa or from Tact."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

MANIFEST = "encoder.json"
LAYERS = "layers.onnx"
TOKEN_TABLE = "token_vectors.npy"
PIECES = "pieces.model"
PIECE_IDS = "piece_ids.npy"
TOKENIZER = "tokenizer.json"
MAX_TOKENS = 128

Vectors = np.ndarray[Any, np.dtype[np.float32]]


class PieceTokenizer:
    """SentencePiece itself, which needs a fifth of the memory that `tokenizers` takes for the same vocabulary."""

    def __init__(self, folder: Path) -> None:
        import sentencepiece

        self._pieces = sentencepiece.SentencePieceProcessor(model_file=str(folder / PIECES))
        self._ids = np.load(folder / PIECE_IDS)

    def ids(self, text: str) -> list[int]:
        return self._ids[self._pieces.encode(text)].tolist()


class GeneralTokenizer:
    """Any other Hugging Face vocabulary."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))

    def ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        manifest = json.loads((folder / MANIFEST).read_text())
        self.fingerprint: str = manifest["fingerprint"]
        self._before, self._after = manifest["before"], manifest["after"]
        self.tokenizer = PieceTokenizer(folder) if (folder / PIECES).exists() else GeneralTokenizer(folder)
        # The table is four fifths of the model. Mapped, only the rows of words that occur are ever read.
        self.token_table = np.asarray(np.load(folder / TOKEN_TABLE, mmap_mode="r"))
        self.dimension: int = manifest["dimension"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more would spin, and starve Tact's other processes
        self._layers = onnxruntime.InferenceSession(str(folder / LAYERS), options, providers=["CPUExecutionProvider"])

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text. Texts go one at a time, so a vector never depends on its batch."""
        vectors = np.empty((len(texts), self.dimension), dtype=np.float32)
        for row, text in enumerate(texts):
            ids = self._before + self.tokenizer.ids(text)[:MAX_TOKENS] + self._after
            tokens = self.token_table[ids].astype(np.float32)
            vectors[row] = self._layers.run(None, {"tokens": tokens[None]})[0][0]
        return vectors


def pack_vector(vector: Vectors) -> str:
    return base64.b64encode(vector.tobytes()).decode()


def unpack_vector(packed: str) -> Vectors:
    return np.frombuffer(base64.b64decode(packed), dtype=np.float32)
