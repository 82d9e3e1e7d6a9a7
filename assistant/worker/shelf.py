"""The models that a worker holds in memory, kept in step with the registry by a thread of their own."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from tact.assistant import registry
from tact.assistant.errors import NotFoundError, TactError, UnavailableError
from tact.assistant.worker.kinds import KINDS

POLL_S = 0.5
PATIENCE_S = 0.5  # how long an experiment's request waits for its arm's version to load

log = logging.getLogger(__name__)


class LoadingError(UnavailableError):
    """The version is on its way into memory."""


class Shelf:
    def __init__(self, home: Path, device: str) -> None:
        """Returns once every serving model is loaded and warm."""
        self._home, self._device = home, device
        self._registry = registry.Follower(home)
        self._loader = ThreadPoolExecutor(1, thread_name_prefix="loader")
        self._lock = threading.Lock()
        self._seen: registry.Registry = {}
        self._loads: dict[str, Future[Any]] = {}
        self._stand_ins: dict[str, tuple[str, Future[Any]]] = {}  # by model: what served before the last change
        self._closed = threading.Event()
        self._follow()
        wait(self._loads.values())
        threading.Thread(target=self._watch, name="watcher", daemon=True).start()

    def take(self, model: str, version: str | None) -> tuple[str, Any]:
        """A version and its model. While a newly serving one loads, the one before it goes on answering."""
        standing = self._follow()[model]
        card = standing.card(version or standing.serving)
        if card is None:
            raise NotFoundError(f"{version or model} is not among the trained models")
        with self._lock:
            version_taken, load = card.version, self._load(card.version)
            if version is None and not load.done():
                version_taken, load = self._stand_ins.get(model, (version_taken, load))
        try:
            return version_taken, load.result(0 if version is None else PATIENCE_S)
        except TimeoutError:
            raise LoadingError(f"{card.version} is still loading") from None
        except Exception as error:
            raise UnavailableError(f"{card.version} did not load: {error}") from None

    def close(self) -> None:
        self._closed.set()

    def _follow(self) -> registry.Registry:
        """Starts loading what has come to serve, and lets go of the rest. An arm's version is loaded when asked for."""
        current = self._registry.current()
        if current is not self._seen:
            with self._lock:
                for model, standing in self._seen.items():
                    if not (standing.serving and current[model].serving):
                        self._stand_ins.pop(model, None)
                    elif self._loads[standing.serving].done():
                        self._stand_ins[model] = standing.serving, self._loads[standing.serving]
                serving = [standing.serving for standing in current.values() if standing.serving]
                self._loads = {version: self._load(version) for version in serving}
                self._seen = current
        return current

    def _load(self, version: str) -> Future[Any]:
        if version not in self._loads:
            self._loads[version] = self._loader.submit(self._warmed, version)
        return self._loads[version]

    def _warmed(self, version: str) -> Any:
        kind = KINDS[registry.model_of(version)]
        try:
            model = kind.load(registry.version_folder(self._home, version), self._device)
            model.score([kind.example])
        except Exception as error:
            log.error("%s did not load: %s. Roll it back, or train again.", version, error)
            raise
        return model

    def _watch(self) -> None:
        while not self._closed.wait(POLL_S):
            try:
                self._follow()
            except (TactError, OSError):
                continue  # each request reports the unreadable registry
