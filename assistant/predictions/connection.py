"""The call to the worker."""

import http.client
import time
from collections import deque
from collections.abc import Sequence
from urllib.parse import urlsplit

import msgspec

from tact.assistant.shop import Shop
from tact.assistant.worker import wire
from tact.assistant.worker.wire import Answer, Ask, Fault

BACK_OFF_S = 1.0  # after a failure, turns skip the worker for this long instead of each waiting out the deadline


class WorkerClient:
    """Keeps its connections alive, and goes straight to the worker whatever proxy the environment names."""

    def __init__(self, shop: Shop) -> None:
        self._url = urlsplit(shop.settings.worker_url or "")
        self._deadline = shop.settings.worker_deadline
        self._idle: deque[http.client.HTTPConnection] = deque()
        self._resting_until = 0.0

    def call(self, asks: Sequence[Ask]) -> Sequence[Answer | Fault]:
        """One outcome for each ask. It never raises for the worker's faults."""
        if not self._url.netloc:
            return [Fault("no worker is set")] * len(asks)
        if time.monotonic() < self._resting_until:
            return [Fault("the worker failed a moment ago")] * len(asks)
        try:
            outcomes = wire.decode_reply(self._post(wire.encode(asks)))
            if len(outcomes) == len(asks):
                return outcomes
            reason = "the worker did not understand the call"
        except TimeoutError:
            reason = "the worker is late"
        except (OSError, http.client.HTTPException, msgspec.DecodeError) as error:
            reason = f"the worker is down: {error}"
        self._resting_until = time.monotonic() + BACK_OFF_S
        return [Fault(reason)] * len(asks)

    def _post(self, body: bytes) -> bytes:
        try:
            return self._exchange(self._idle.pop(), body)
        except (IndexError, ConnectionError):  # none is idle, or it led to a worker that has since been restarted
            kind = http.client.HTTPSConnection if self._url.scheme == "https" else http.client.HTTPConnection
            return self._exchange(kind(self._url.netloc, timeout=self._deadline), body)

    def _exchange(self, connection: http.client.HTTPConnection, body: bytes) -> bytes:
        try:
            connection.request("POST", self._url.path.rstrip("/") + wire.ROUTE, body)
            response = connection.getresponse()
            reply = response.read()
            if response.status != http.client.OK:
                raise http.client.HTTPException(f"status {response.status}")
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)
        return reply
