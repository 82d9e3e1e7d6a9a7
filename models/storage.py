"""A model on disk: one JSON file and one safetensors file. Reading them runs no code and needs no torch."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from tact.models.errors import ModelFileError

FORMAT = 1
DETAILS, ARRAYS = "model.json", "arrays.safetensors"

Arrays = dict[str, NDArray[Any]]
Details = TypeVar("Details")


class _Envelope(msgspec.Struct):
    kind: str
    format: int
    details: msgspec.Raw
    checksum: int | None = None  # of the arrays' file, so that another version's cannot pass for it


class _Stored(Arrays):
    def __missing__(self, name: str) -> NoReturn:
        raise ModelFileError(f"the stored model has no array {name}")


def write_model(folder: Path, kind: str, details: object, arrays: Mapping[str, NDArray[Any]]) -> None:
    """`details` is anything that msgspec encodes: Structs, dataclasses, dicts."""
    folder.mkdir(parents=True, exist_ok=True)
    content = save({name: np.asarray(array, order="C") for name, array in arrays.items()})
    (folder / ARRAYS).write_bytes(content)
    envelope = _Envelope(kind, FORMAT, msgspec.Raw(msgspec.json.encode(details)), zlib.crc32(content))
    (folder / DETAILS).write_bytes(msgspec.json.encode(envelope))


def read_model(folder: Path, kind: str, details: type[Details]) -> tuple[Details, Arrays]:
    try:
        envelope = msgspec.json.decode((folder / DETAILS).read_bytes(), type=_Envelope)
        if (envelope.kind, envelope.format) != (kind, FORMAT):
            raise ModelFileError(
                f"{folder} holds {envelope.kind} in format {envelope.format}, not {kind} in format {FORMAT}"
            )
        content = (folder / ARRAYS).read_bytes()
        if envelope.checksum not in (None, zlib.crc32(content)):
            raise ModelFileError(f"{folder / ARRAYS} is not the file that was saved with this model")
        return msgspec.json.decode(envelope.details, type=details), _Stored(load(content))
    except (OSError, msgspec.DecodeError, SafetensorError) as error:
        raise ModelFileError(f"cannot read the model in {folder}: {error}") from error
