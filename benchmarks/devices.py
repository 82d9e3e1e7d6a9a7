"""Checks that CUDA gives the CPU's scores, and times both: each model alone, then the worker over HTTP.

    python -m benchmarks.devices pack DEMO_HOME FOLDER [3.12]     where Tact is installed
    python FOLDER/devices.py                                      on the machine with the GPU

The folder holds Tact's code, its small libraries, the trained models and the requests, so the second step needs only
torch, numpy and transformers (for its safetensors). Name the other machine's Python if it is not 3.11.
"""

import http.client
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
import torch

from tact.assistant import registry
from tact.assistant.worker import wire
from tact.assistant.worker.kinds import KINDS

LIBRARIES = ("filelock", "jieba", "mosec", "msgspec", "opencc", "platformdirs", "pydantic-settings")
TURNS, PORT = 3200, 5056
BATCH_SIZES = CALLERS = (1, 16, 64)
TOLERANCE = 2e-3  # on a probability

Turn = dict[str, msgspec.Raw]  # an encoded request for each model that it asks


def pack(home: Path, folder: Path, python: str = "3.11") -> None:
    import uv

    from benchmarks.model_requests import sample_turns
    from tact.assistant.paths import PROJECT
    from tact.assistant.settings import Settings
    from tact.assistant.shop import Shop

    install = [uv.find_uv_bin(), "pip", "install", "--quiet", "--target", folder, "--python-version", python]
    subprocess.run([*install, *(f"{name}=={version(name)}" for name in LIBRARIES)], check=True)
    for part in ("assistant", "models"):
        shutil.copytree(PROJECT / part, folder / "tact" / part)
    (folder / "tact" / "__init__.py").touch()
    shutil.copy(__file__, folder)
    shutil.copytree(registry.models_folder(home), registry.models_folder(folder))
    turns = sample_turns(Shop(Settings(home=home)), TURNS)
    (folder / "turns.msgpack").write_bytes(wire.encode([turn.requests for turn in turns]))


def score(model: Any, requests: list[Any], batch: int) -> tuple[float, list[float]]:
    """Requests a second after one batch of warming up, and every probability in the results."""
    results = list(model.score(requests[:batch]))
    started = time.perf_counter()
    for start in range(batch, len(requests), batch):
        results += model.score(requests[start : start + batch])  # results are Python floats, so the GPU has finished
    rate = (len(requests) - batch) / (time.perf_counter() - started)
    rankings = [sorted(getattr(result, "ranking", None) or [("", result.probability)]) for result in results]
    return rate, [probability for ranking in rankings for _, probability in ranking]


def compare_models(home: Path, turns: list[Turn], devices: list[str]) -> bool:
    """Whether every device agrees with the CPU at full precision, which is how the worker runs."""
    ways = [(device, False) for device in devices] + [("cuda", True)] * ("cuda" in devices)
    agreed = True
    print(f"| Model | Device | Requests a second in batches of {BATCH_SIZES} | Largest gap |\n|---|---|---|---|")
    for name in turns[0]:
        folder = registry.version_folder(home, registry.read(home)[name].serving)
        requests = [KINDS[name].decode_request(turn[name]) for turn in turns if name in turn]
        _, expected = score(KINDS[name].load(folder, "cpu"), requests, 1)
        for device, half in ways:
            with torch.autocast(device, torch.float16, enabled=half):
                # Loaded anew each time, so that nothing is remembered from the last run.
                runs = [score(KINDS[name].load(folder, device), requests, batch) for batch in BATCH_SIZES]
            gap = max(abs(a - b) for _, found in runs for a, b in zip(found, expected, strict=True))
            agreed &= half or gap <= TOLERANCE
            rates = " / ".join(f"{rate:,.0f}" for rate, _ in runs)
            print(f"| {name} | {device}{', fp16' * half} | {rates} | {gap:.0e} |", flush=True)
    return agreed


def send(turns: list[Turn]) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", PORT)
    for turn in turns:
        connection.request("POST", wire.ROUTE, wire.encode([wire.Ask(*ask) for ask in turn.items()]))
        outcomes = wire.decode_reply(connection.getresponse().read())
        assert all(isinstance(outcome, wire.Answer) for outcome in outcomes), outcomes


def worker_rate(home: Path, turns: list[Turn], device: str, callers: int) -> float:
    """Turns a second from a new worker, once it has answered the first tenth of them."""
    warm_up, timed = turns[: len(turns) // 10], turns[len(turns) // 10 :]
    variables = {"TACT_HOME": str(home), "PYTHONUSERBASE": str(home)}  # mosec's server is in the folder's bin/
    variables |= {"CUDA_VISIBLE_DEVICES": ""} if device == "cpu" else {}
    command = [sys.executable, "-m", "tact.assistant.worker", "--port", str(PORT)]
    worker = subprocess.Popen(command, cwd=home, env=os.environ | variables)
    try:
        while worker.poll() is None:
            try:
                send(warm_up)
                break
            except ConnectionRefusedError:
                time.sleep(0.2)
        started = time.perf_counter()
        with ThreadPoolExecutor(callers) as pool:
            list(pool.map(lambda first: send(timed[first::callers]), range(callers)))
        return len(timed) / (time.perf_counter() - started)
    finally:
        worker.terminate()
        worker.wait()


def check(home: Path) -> bool:
    devices = ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]
    print(torch.cuda.get_device_name() if "cuda" in devices else "There is no CUDA device, so only the CPU is timed.")
    torch.set_num_threads(1)  # as in the worker
    turns = msgspec.msgpack.decode((home / "turns.msgpack").read_bytes(), type=list[Turn])
    agreed = compare_models(home, turns, devices)
    print(f"\n| Worker | Turns a second from {CALLERS} callers |\n|---|---|")
    for device in devices:
        rates = " / ".join(f"{worker_rate(home, turns, device, callers):,.0f}" for callers in CALLERS)
        print(f"| {device} | {rates} |", flush=True)
    return agreed


if __name__ == "__main__":
    if sys.argv[1:2] == ["pack"]:
        pack(Path(sys.argv[2]), Path(sys.argv[3]), *sys.argv[4:])
    elif not check(Path(__file__).parent.absolute()):
        sys.exit(f"A device's scores are more than {TOLERANCE} from the CPU's.")
