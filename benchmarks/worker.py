"""Requests a second: Tact's worker against eager torch behind FastAPI. `python -m benchmarks.worker DEMO_HOME`."""

import http.client
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from benchmarks.model_requests import Turn, sample_turns
from tact.assistant.encoder import load_encoder
from tact.assistant.predictions.connection import WorkerClient
from tact.assistant.runtime.listening import free_port
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.worker import wire
from tests.support.worker import listening, running_worker

ROUNDS, TURNS = 3, 150  # the two alternate, and no turn is sent twice to either
CASES = [(encoding, callers) for encoding in (True, False) for callers in (1, 16)]

Caller = Callable[[Turn, bool], None]


def tact_caller(shop: Shop) -> Caller:
    """The text is encoded in ONNX before the call, as Rasa does it."""
    client, encoder = WorkerClient(shop), load_encoder(shop.settings)

    def call(turn: Turn, encoding: bool) -> None:
        requests = dict(turn.requests)
        if encoding:
            requests["spqi"] = msgspec.structs.replace(requests["spqi"], vector=encoder.encode([turn.text]).tobytes())
        outcomes = client.call([wire.Ask(name, msgspec.Raw(wire.encode(one))) for name, one in requests.items()])
        assert all(isinstance(outcome, wire.Answer) for outcome in outcomes), outcomes

    return call


def baseline_caller(port: int) -> Caller:
    own = threading.local()

    def call(turn: Turn, encoding: bool) -> None:
        if not hasattr(own, "connection"):
            own.connection = http.client.HTTPConnection("127.0.0.1", port)
        body = msgspec.json.encode(turn.requests | ({"text": turn.text} if encoding else {}))
        own.connection.request("POST", "/score", body, {"Content-Type": "application/json"})
        response = own.connection.getresponse()
        reply = response.read()
        assert response.status == http.client.OK, reply

    return call


def seconds(call: Caller, turns: Sequence[Turn], encoding: bool, callers: int) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(callers) as pool:
        list(pool.map(lambda turn: call(turn, encoding), turns))
    return time.perf_counter() - started


def main(home: Path) -> None:
    turns = sample_turns(Shop(Settings(home=home)), TURNS * (ROUNDS * len(CASES) + 1))
    warm_up, *batches = (turns[start : start + TURNS] for start in range(0, len(turns), TURNS))
    port = free_port()
    plain = [sys.executable, "-m", "uvicorn", "benchmarks.worker_baseline:app", f"--port={port}", "--log-level=warning"]
    with running_worker(home) as url, listening(plain, port, home):
        pair = tact_caller(Shop(Settings(home=home, worker_url=url))), baseline_caller(port)
        for call in pair:
            seconds(call, warm_up, True, 1)
        print("| Work | Callers | Tact | Baseline | Ratio |\n|---|---|---|---|---|")
        for encoding, callers in CASES:
            rounds = [batches.pop() for _ in range(ROUNDS)]
            taken = [[seconds(call, batch, encoding, callers) for call in pair] for batch in rounds]
            tact, baseline = (ROUNDS * TURNS / sum(times) for times in zip(*taken, strict=True))
            work = "Text encoder and models" if encoding else "Models alone"
            print(f"| {work} | {callers} | {tact:,.0f} | {baseline:,.0f} | {tact / baseline:.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
