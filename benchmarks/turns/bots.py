"""Starts Tact and its peer, and reads what their processes use."""

import contextlib
import os
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil
import yaml

from tact.assistant.cache import cached, run_step
from tact.assistant.gateway.keys import Role, temporary_key
from tact.assistant.paths import DATA
from tact.assistant.runtime.listening import LOOPBACK, free_port
from tact.assistant.runtime.rasa_project import rasa_command
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

PEER_EXAMPLES = 4  # for each intent; how long a turn takes hardly depends on it
PEER_ACTION = """
from rasa_sdk import Action

class Nothing(Action):
    def name(self):
        return "action_nothing"

    async def run(self, dispatcher, tracker, domain):
        return []
"""
PEER_VARIABLES = os.environ | {"RASA_TELEMETRY_ENABLED": "false", "SANIC_HOST": LOOPBACK}
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Bot:
    name: str
    url: str
    key: str
    start_s: float
    roots: Sequence[psutil.Process]

    def processes(self) -> list[psutil.Process]:
        return [process for root in self.roots for process in (root, *root.children(recursive=True))]

    def memory_mb(self) -> float:
        return sum(process.memory_info().rss for process in self.processes()) / 1e6

    def cpu_seconds(self) -> dict[str, float]:
        used = dict.fromkeys(("gateway and actions", "Rasa", "worker"), 0.0)
        for process in self.processes():
            is_rasa = "tact_rasa" in process.cmdline()
            part = "gateway and actions" if process in self.roots else "Rasa" if is_rasa else "worker"
            used[part] += sum(process.cpu_times()[:2])
        return used


@contextlib.contextmanager
def tact(shop: Shop, name: str = "Tact", **settings: str) -> Iterator[Bot]:
    port = free_port()
    variables = os.environ | {"TACT_HOME": str(shop.home), "TACT_RATE_LIMIT": "0"}
    variables |= {f"TACT_{setting.upper()}": value for setting, value in settings.items()}
    command = [str(Path(sys.executable).with_name("tact")), "serve", "--port", str(port)]
    started = time.monotonic()
    with temporary_key(shop, Role.INTEGRATION) as key, _running(command, variables, shop.home) as server:
        _wait_for(f"http://{LOOPBACK}:{port}/health/ready", server)
        yield Bot(name, f"http://{LOOPBACK}:{port}", key, time.monotonic() - started, [server])


@contextlib.contextmanager
def stock_rasa(settings: Settings, scratch: Path) -> Iterator[Bot]:
    """Rasa as it comes: the suggested pipeline and policies, its SQL tracker store, one action that does nothing."""
    project = cached(settings.cache / "peer", "Training stock Rasa", lambda folder: _train_peer(settings, folder))
    port, actions_port = free_port(), free_port()
    endpoints = {
        "action_endpoint": {"url": f"http://{LOOPBACK}:{actions_port}/webhook"},
        "tracker_store": {"type": "SQL", "dialect": "sqlite", "db": str(scratch / "trackers.db")},
    }
    (scratch / "endpoints.yml").write_text(yaml.dump(endpoints))
    (scratch / "credentials.yml").write_text("rest:\n")
    (scratch / "actions.py").write_text(PEER_ACTION)
    actions = [*rasa_command(settings, "rasa_sdk"), "--actions", "actions", "--port", str(actions_port)]
    rasa = [*rasa_command(settings), "run", "-m", str(project / "models"), "-i", LOOPBACK, "-p", str(port)]
    variables = PEER_VARIABLES | {"PYTHONPATH": str(scratch)}
    started = time.monotonic()
    with _running(actions, variables, scratch) as action_server, _running(rasa, variables, scratch) as server:
        _wait_for(f"http://{LOOPBACK}:{actions_port}/health", action_server)
        _wait_for(f"http://{LOOPBACK}:{port}/", server)
        yield Bot("Stock Rasa", f"http://{LOOPBACK}:{port}", "", time.monotonic() - started, [server, action_server])


def _train_peer(settings: Settings, folder: Path) -> None:
    files = sorted((DATA / "nlu/en").glob("*.yml"))
    blocks = [block for file in files for block in yaml.safe_load(file.read_bytes())["nlu"]]
    nlu = [block | {"examples": "\n".join(block["examples"].splitlines()[:PEER_EXAMPLES])} for block in blocks]
    intents = sorted({block["intent"] for block in nlu})
    flows = [{"story": name, "steps": [{"intent": name}, {"action": "action_nothing"}]} for name in intents]
    rules = [
        {"rule": name, "steps": [{"intent": name}, {"action": "action_nothing"}]} for name in (*intents, "nlu_fallback")
    ]
    (folder / "data").mkdir()
    for name, content in {
        "config.yml": {"recipe": "default.v1", "assistant_id": "peer", "language": "en"},
        "domain.yml": {"version": "3.1", "intents": intents, "actions": ["action_nothing"]},
        "data/all.yml": {"version": "3.1", "nlu": nlu, "stories": flows, "rules": rules},
    }.items():
        (folder / name).write_text(yaml.dump(content, sort_keys=False))
    run_step([*rasa_command(settings), "train"], folder, "Stock Rasa could not be trained.", PEER_VARIABLES)


@contextlib.contextmanager
def _running(command: list[str], variables: Mapping[str, str], folder: Path) -> Iterator[psutil.Popen]:
    with (folder / "benchmark.log").open("a") as log:
        process = psutil.Popen(command, env=variables, cwd=folder, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def _wait_for(url: str, process: psutil.Popen) -> None:
    while process.poll() is None:
        with contextlib.suppress(OSError), _direct.open(url):
            return
        time.sleep(0.1)
    raise SystemExit(f"{process.args} stopped: see benchmark.log in its folder")
