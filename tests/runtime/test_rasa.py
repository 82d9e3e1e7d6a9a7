import json
import subprocess
from pathlib import Path

import httpx
import pytest

from tact.assistant.runtime.listening import free_port
from tact.assistant.runtime.rasa_environment import rasa_python
from tact.assistant.runtime.rasa_project import MODEL, rasa_variables, trained_project
from tact.assistant.settings import Settings
from tests.support.planted import customer
from tests.support.server import TACT
from tests.support.worker import listening


@pytest.fixture(scope="module")
def played():
    settings = Settings()
    command = [
        rasa_python(settings),
        "-P",
        Path(__file__).with_name("played_turns.py"),
        trained_project(settings) / MODEL,
    ]
    done = subprocess.run(command, env=rasa_variables(settings), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_the_speedups_change_nothing_that_rasa_decides(played):
    stock, quick = played
    assert quick["said"] == stock["said"]
    assert "action_tact_clear_list" in [action for action, *_ in stock["said"][0]]


@pytest.mark.parametrize("work", ["schema", "subclasses", "dask", "rules", "domains", "copies"])
def test_each_speedup_spares_its_work(played, work):
    stock, quick = (run["calls"][work] for run in played)
    assert quick < stock / 2


def test_rasas_own_server_talks_to_tacts_actions(trained):
    port = free_port()
    with listening([TACT, "rasa", "run", "--port", str(port)], port, trained.home) as url:
        message = {"sender": customer(1), "message": "what does the milk cost"}
        reply = httpx.post(f"{url}/webhooks/rest/webhook", json=message, timeout=60, trust_env=False)
    assert "2.00" in reply.json()[0]["text"]
