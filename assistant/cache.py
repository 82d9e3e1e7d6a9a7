"""Folders that are slow to build and shared by every home."""

import hashlib
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from filelock import FileLock

from tact.assistant.errors import TactError
from tact.assistant.terminal import messages

COMPLETE = ".complete"


def cached(folder: Path, doing: str | None, build: Callable[[Path], None]) -> Path:
    """`folder`, built first unless a build of it has finished. What an interrupted build left is thrown away."""
    if (folder / COMPLETE).exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TactError(f"Cannot use {folder.parent} as Tact's cache: {error.strerror}") from error
    if doing:
        messages.print(f"{doing} (needed once)")
    with messages.status("Working"), FileLock(f"{folder}.lock"):
        if not (folder / COMPLETE).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            (folder / COMPLETE).touch()
    return folder


def digest(*parts: str | bytes) -> str:
    """A short name for everything that a cached folder depends on."""
    encoded = (part.encode() if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(b"\0".join(encoded)).hexdigest()[:12]


def run_step(command: Sequence[str | Path], folder: Path, failure: str, env: Mapping[str, str] | None = None) -> None:
    """Runs one step of building `folder`, with its output in a log beside it."""
    log = Path(f"{folder}.log")
    with log.open("w") as output:
        done = subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    if done.returncode:
        raise TactError(f"{failure} The details are in {log}")
