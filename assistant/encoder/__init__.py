"""The text encoder, downloaded and converted on first use."""

import functools
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from tact.assistant.cache import cached, digest, run_step
from tact.assistant.rasa_runtime.sentence_encoder import MANIFEST, GeneralTokenizer, PieceTokenizer, SentenceEncoder
from tact.assistant.settings import Settings

EXPORT_FORMAT = "2"


def load_encoder(settings: Settings) -> SentenceEncoder:
    return _open(encoder_folder(settings))


def token_vectors(settings: Settings) -> tuple[PieceTokenizer | GeneralTokenizer, np.ndarray[Any, Any]]:
    """The tokenizer and the encoder's input vector for each of its ids."""
    encoder = load_encoder(settings)
    return encoder.tokenizer, encoder.token_table


def encoder_fingerprint(settings: Settings) -> str:
    """Without the cost of loading it."""
    return _fingerprint(encoder_folder(settings))


@functools.cache
def _fingerprint(folder: Path) -> str:
    return json.loads((folder / MANIFEST).read_text())["fingerprint"]


def encoder_folder(settings: Settings) -> Path:
    return _exported(settings.encoder, settings.cache)


@functools.cache
def _exported(name: str, cache: Path) -> Path:
    local = Path(name).expanduser()
    source = str(local.resolve()) if local.is_dir() else name
    changed = max((file.stat().st_mtime_ns for file in local.iterdir()), default=0) if local.is_dir() else 0

    def build(folder: Path) -> None:
        command = [sys.executable, "-P", "-m", "tact.assistant.encoder.export", source, str(folder)]
        run_step(command, folder, f"Could not fetch and convert the encoder {name}: check its name and the network.")

    folder = cache / f"encoder-{digest(EXPORT_FORMAT, source, str(changed))}"
    return cached(folder, f"Fetching the text encoder {name}", build)


_open = functools.cache(SentenceEncoder)
