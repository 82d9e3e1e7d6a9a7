"""Runs the real `tact` command."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil

from tact.assistant.gateway.keys import Role, create_key
from tact.assistant.gateway.messages import Reply
from tact.assistant.runtime.listening import free_port
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

TACT = str(Path(sys.executable).with_name("tact"))
START_LIMIT_S = 600  # the first start installs and trains Rasa
PATIENT = {"turn_deadline": 25, "worker_deadline": 20}  # a busy machine must not cost a test its reply or its offer


def environment(home, **settings):
    settings = PATIENT | settings | {"home": home}
    return os.environ | {f"TACT_{name.upper()}": str(value) for name, value in settings.items()}


def tact(home, *words, stdin=None, cwd=None, **settings):
    command = [TACT, *map(str, words)]
    return subprocess.run(
        command, env=environment(home, **settings), input=stdin, cwd=cwd, capture_output=True, text=True
    )


class Server(httpx.Client):
    """A client with an integration's key. `shop` is the same shop, opened in this process."""

    def __init__(self, shop, port, process, log):
        self.shop, self.port, self.process, self.log = shop, port, process, log
        self.key = create_key(shop, Role.INTEGRATION)
        super().__init__(base_url=f"http://127.0.0.1:{port}", headers=bearer(self.key), timeout=30, trust_env=False)

    def send_message(self, customer, text, **metadata):
        return self.post("/webhooks/rest/webhook", json={"sender": customer, "message": text, "metadata": metadata})

    def say(self, customer, text, **metadata):
        """The reply's `tact` block, with all of its text under `text`."""
        reply = Reply(self.send_message(customer, text, **metadata).raise_for_status().json())
        return reply.about | {"text": reply.text}

    def shopping_list(self, customer):
        rows = self.get(f"/v1/customers/{customer}/list").raise_for_status().json()
        return {row["product_id"] or row["name"]: row["quantity"] for row in rows}

    def children(self, word=""):
        """The processes under the server whose command line holds `word`."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):  # one that has just been killed
                if word in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def wait_until_ready(self, part="ready"):
        deadline = time.monotonic() + START_LIMIT_S
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(httpx.TransportError):
                if self.get("/health/ready").json()[part]:
                    return
            time.sleep(0.1)
        raise AssertionError(f"The server did not become ready:\n{self.log.read_text()}")


def survivors(processes, seconds=15):
    """Those that still run after a wait. A container may have nothing that collects the dead."""
    deadline = time.monotonic() + seconds
    while (running := [process for process in processes if _runs(process)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    return running


def _runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@contextlib.contextmanager
def serve(home, command=("serve",), port=None, **settings):
    shop = Shop(Settings(home=home, database_url=settings.get("database_url")))
    port = port or free_port()
    log = Path(f"{home}-{port}.log")
    with log.open("w") as output:
        arguments = [TACT, *command, "--port", str(port)]
        process = subprocess.Popen(arguments, env=environment(home, **settings), stdout=output, stderr=output)
    try:
        with Server(shop, port, process, log) as server:
            server.wait_until_ready()
            yield server
    finally:
        process.terminate()
        process.wait(30)
        shop.db.close()
