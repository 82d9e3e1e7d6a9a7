"""Clients that keep changing their lists, and retry as the docs tell them to."""

import contextlib
import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.server import bearer

RETRY_LIMIT_S = 120


class Shoppers:
    """Each adds one more milk again and again, so a lost or a doubled turn shows in the quantity."""

    def __init__(self, key, ports, names):
        self._key, self._ports, self._names = key, ports, names
        self._stop = threading.Event()
        self.confirmed = dict.fromkeys(names, 0)
        self.retries = 0

    @contextlib.contextmanager
    def shopping(self):
        with ThreadPoolExecutor(len(self._names)) as pool:
            self._runs = [pool.submit(self._shop, name) for name in self._names]
            try:
                self.wait_for_progress()
                yield self
            finally:
                self._stop.set()
            for run in self._runs:
                run.result()

    def wait_for_progress(self, turns=3):
        goal = {name: count + turns for name, count in self.confirmed.items()}
        while any(self.confirmed[name] < goal[name] for name in goal):
            for run in self._runs:
                if run.done():
                    run.result()
            time.sleep(0.02)

    def _shop(self, name):
        ports = itertools.cycle(self._ports)
        with httpx.Client(headers=bearer(self._key), timeout=30, trust_env=False) as client:
            while not self._stop.is_set():
                number = self.confirmed[name]
                text = "add one more milk" if number else "add milk"
                self._send(client, ports, {"sender": name, "message": text, "metadata": {"request_id": number}})
                self.confirmed[name] += 1

    def _send(self, client, ports, body):
        deadline = time.monotonic() + RETRY_LIMIT_S
        while time.monotonic() < deadline:
            with contextlib.suppress(httpx.TransportError):
                response = client.post(f"http://127.0.0.1:{next(ports)}/webhooks/rest/webhook", json=body)
                if response.status_code != 503:
                    response.raise_for_status()
                    return
            self.retries += 1
            time.sleep(0.1)
        raise AssertionError(f"{body} was never answered")
