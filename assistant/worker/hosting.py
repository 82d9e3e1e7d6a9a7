"""Hosts the worker's function on mosec: one process of Python behind mosec's HTTP server."""

import ctypes
import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from mosec import Server, Worker

from tact.assistant.worker import wire
from tact.assistant.worker.answering import answer_calls
from tact.assistant.worker.shelf import Shelf

GPU_BATCH, GPU_WAIT_MS = 64, 1
PARENT_POLL_S = 0.3


class Models(Worker):
    """mosec opens its port only after this has been built, so an open port means loaded and warm."""

    req_mime_type = resp_mime_type = wire.MEDIA_TYPE

    def __init__(self) -> None:
        super().__init__()
        threading.Thread(target=_fall_with_supervisor, daemon=True).start()
        self._shelf = Shelf(Path(os.environ["TACT_HOME"]), os.environ["TACT_WORKER_DEVICE"])

    def deserialize(self, data: bytes) -> bytes:
        return data

    def serialize(self, data: bytes) -> bytes:
        return data

    def forward(self, data: Any) -> Any:
        if self.max_batch_size > 1:
            return answer_calls(self._shelf, data)
        return answer_calls(self._shelf, [data])[0]


def host(home: Path) -> None:
    """Serves until SIGTERM, or until the parent process ends. mosec reads `--port` from the command line."""
    if os.getpgrp() != os.getpid():
        os.setpgrp()
    threading.Thread(target=_stop_with_parent, args=(os.getppid(),), daemon=True).start()
    os.environ.setdefault("MOSEC_ADDRESS", "127.0.0.1")
    device = "cuda" if _has_cuda() else "cpu"
    # On a CPU, waiting for a batch costs more than it saves, and more threads would only take cores from Rasa.
    environment = {"TACT_HOME": str(home), "TACT_WORKER_DEVICE": device, "OMP_NUM_THREADS": "1"}
    batch = GPU_BATCH if device == "cuda" else 1
    with tempfile.TemporaryDirectory(prefix="tact-worker-") as sockets:
        os.environ["MOSEC_PATH"] = sockets
        server = Server()
        server.append_worker(Models, 1, batch, GPU_WAIT_MS, env=[environment], route=wire.ROUTE)
        server.run()


def _has_cuda() -> bool:
    """Asks torch only where there is a driver: importing it would cost this process seconds and 200 MB."""
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    import torch

    return torch.cuda.is_available()


def _stop_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(PARENT_POLL_S)
    os.kill(os.getpid(), signal.SIGTERM)


def _fall_with_supervisor() -> None:
    """A killed supervisor would leave mosec's server holding the port, so its whole process group goes with it."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        shutil.rmtree(os.environ["MOSEC_PATH"], ignore_errors=True)
        os.killpg(0, signal.SIGKILL)
