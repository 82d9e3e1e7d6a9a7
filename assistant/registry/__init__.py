"""The stored versions of each model, and which one serves. Nothing here imports torch.

A version is a folder under `models/` in the home. It counts only once `registry.json` names it, and that file is
replaced in one step, so a reader never meets half a model.
"""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock

from tact.assistant.errors import NotFoundError, TactError
from tact.assistant.registry.cards import Card, Standing, Verdict

MODELS = ("spqi", "hconvonet", "hcdir", "item_item")
RULE = "rule"  # stands for the simple rule where a version is expected
KEPT_VERSIONS = 5
SERVED, TRIAL = "served", "trial"  # a version's two fits: on all rows, and without the held-out ones

Registry = dict[str, Standing]


def models_folder(home: Path) -> Path:
    return home / "models"


def version_folder(home: Path, version: str, fit: str = SERVED) -> Path:
    return models_folder(home) / version / fit


def model_of(version: str) -> str:
    return version.rpartition("-")[0]


def read(home: Path) -> Registry:
    try:
        stored = msgspec.json.decode(_file(home).read_bytes(), type=Registry)
    except FileNotFoundError:
        stored = {}
    except msgspec.DecodeError as error:
        raise TactError(f"{_file(home)} is damaged ({error}). Restore it, or delete it and train again.") from error
    return {model: stored.get(model, Standing()) for model in MODELS}


class Follower:
    """The registry as it stands, for the price of one `stat` while it does not change."""

    def __init__(self, home: Path) -> None:
        self._home, self._path = home, str(_file(home))
        self._seen: tuple[object, Registry] = (object(), {})

    def current(self) -> Registry:
        try:
            status = os.stat(self._path)  # noqa: PTH116 (on every turn)
            stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
        except FileNotFoundError:
            stamp = None
        if stamp != self._seen[0]:
            self._seen = (stamp, read(self._home))
        return self._seen[1]


def next_version(home: Path, model: str) -> str:
    return f"{model}-{read(home)[model].issued + 1}"


def publish(home: Path, card: Card, in_use: Collection[str] = ()) -> None:
    """Serves a version whose folder is complete. Older ones go, but for the newest few and those `in_use`."""
    for file in (models_folder(home) / card.version).rglob("*"):
        _sync(file)
    with _editing(home) as registry:
        standing = registry[model_of(card.version)]
        cards = [*standing.cards, card]
        kept = {*in_use, standing.serving, *(newest.version for newest in cards[-KEPT_VERSIONS:])}
        cards = [stored for stored in cards if stored.version in kept]
        registry[model_of(card.version)] = Standing(card.version, cards, standing.issued + 1)


def note_setback(home: Path, model: str, reason: str, verdict: Verdict | None = None) -> None:
    with _editing(home) as registry:
        registry[model].setback, registry[model].rejected = reason, verdict


def sweep(home: Path) -> None:
    """Deletes the folders that the registry does not name: pruned versions, and what an interrupted training left."""
    named = {card.version for standing in read(home).values() for card in standing.cards}
    for folder in models_folder(home).glob("*-[0-9]*"):
        if model_of(folder.name) in MODELS and folder.name not in named:
            shutil.rmtree(folder)


def roll_back(home: Path, model: str, version: str | None = None) -> str | None:
    """Serves `version` of the model, by default the one before the present. None is returned for the simple rule."""
    with _editing(home) as registry:
        standing = registry[known_model(model)]
        stored = [card.version for card in standing.cards]
        if version is None:
            if standing.serving is None:
                raise TactError(f"{model} has nothing to roll back: its simple rule is serving.")
            version = [RULE, *stored][stored.index(standing.serving)]
        if version not in (RULE, *stored):
            raise NotFoundError(f"{model} has no version {version}. Choose from: {', '.join([*stored, RULE])}.")
        standing.serving = None if version == RULE else version
        return standing.serving


def known_model(name: str) -> str:
    if name not in MODELS:
        raise NotFoundError(f"There is no model {name}. Choose from: {', '.join(MODELS)}.")
    return name


@contextmanager
def _editing(home: Path) -> Iterator[Registry]:
    models_folder(home).mkdir(exist_ok=True)
    with FileLock(_file(home).with_suffix(".lock")):
        registry = read(home)
        yield registry
        draft = _file(home).with_suffix(".draft")
        draft.write_bytes(msgspec.json.encode(registry))
        _sync(draft)
        draft.replace(_file(home))


def _file(home: Path) -> Path:
    return models_folder(home) / "registry.json"


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
