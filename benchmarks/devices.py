"""Checks that CUDA gives the CPU's scores, and times both.

    python -m benchmarks.devices pack DEMO_HOME FOLDER [3.12]     where Tact is installed
    python FOLDER/devices.py                                      on the machine with the GPU

The folder holds the model library, msgspec, Polars, the trained models and English requests, so the second step needs
only torch, numpy and transformers (for its safetensors). Name the other machine's Python if it is not 3.11.
"""

import pkgutil
import shutil
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
import torch

BATCH_SIZES = (1, 16, 64)
TURNS = 1280
TOLERANCE = 2e-3  # on a probability


def pack(home: Path, folder: Path, python: str = "3.11") -> None:
    import uv

    from benchmarks.model_requests import sample_turns
    from tact.assistant.paths import PROJECT
    from tact.assistant.settings import Settings
    from tact.assistant.shop import Shop
    from tact.assistant.training import registry
    from tact.assistant.worker.kinds import KINDS

    # Chinese would need jieba and OpenCC, which never run on the GPU.
    turns = [turn for turn in sample_turns(Shop(Settings(home=home)), 2 * TURNS) if repr(turn.requests).isascii()]
    turns, manifest = turns[:TURNS], {}
    install = [uv.find_uv_bin(), "pip", "install", "--quiet", "--target", folder, "--python-version", python]
    subprocess.run([*install, *(f"{name}=={version(name)}" for name in ("msgspec", "polars"))], check=True)
    shutil.copytree(PROJECT / "models", folder / "tact" / "models")
    (folder / "tact" / "__init__.py").touch()
    shutil.copy(__file__, folder)
    for name in sorted({name for turn in turns for name in turn.requests}):
        shutil.copytree(registry.version_folder(home, registry.read(home)[name].serving), folder / name)
        classes = KINDS[name].model, type(KINDS[name].example)
        requests = [turn.requests[name] for turn in turns if name in turn.requests]
        manifest[name] = [*(f"{one.__module__}:{one.__name__}" for one in classes), requests]
    (folder / "requests.msgpack").write_bytes(msgspec.msgpack.encode(manifest))


def timed(model: Any, requests: list[Any], batch: int) -> tuple[float, list[float]]:
    """Requests a second after one batch of warming up, and every number in the results."""
    results = list(model.score(requests[:batch]))
    started = time.perf_counter()
    for start in range(batch, len(requests), batch):
        results += model.score(requests[start : start + batch])  # results are Python floats, so the GPU has finished
    rate = (len(requests) - batch) / (time.perf_counter() - started)
    ranked = [sorted(getattr(result, "ranking", None) or [("", result.probability)]) for result in results]
    return rate, [value for ranking in ranked for _, value in ranking]


def check(folder: Path) -> int:
    devices = ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]
    torch.set_num_threads(1)  # as in the worker
    worst = 0.0
    print(
        "| Model | Device | Batch | Requests a second | Largest gap to the CPU, one at a time |\n|---|---|---|---|---|"
    )
    for name, (model, request, plain) in msgspec.msgpack.decode((folder / "requests.msgpack").read_bytes()).items():
        requests, reference = msgspec.convert(plain, list[pkgutil.resolve_name(request)]), None
        for device in devices:
            for batch in BATCH_SIZES:
                # Loaded anew, so that nothing is remembered from the last run.
                rate, values = timed(pkgutil.resolve_name(model).load(folder / name, device), requests, batch)
                reference = reference or values
                gap = max(abs(a - b) for a, b in zip(values, reference, strict=True))
                worst = max(worst, gap)
                print(f"| {name} | {device} | {batch} | {rate:,.0f} | {gap:.1e} |")
    if "cuda" not in devices:
        print("There is no CUDA device here, so only the CPU was measured.", file=sys.stderr)
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    if sys.argv[1:2] == ["pack"]:
        pack(Path(sys.argv[2]), Path(sys.argv[3]), *sys.argv[4:])
    else:
        sys.exit(check(Path(__file__).parent))
