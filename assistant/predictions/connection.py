"""The call to the worker."""

import http.client
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlsplit

import msgspec

from tact.assistant.shop import Shop
from tact.assistant.worker import wire
from tact.assistant.worker.wire import Answer, Ask, Fault

BACK_OFF_S = 1.0  # after a failure, turns skip the worker for this long instead of each waiting out the deadline
LATE = Fault("the worker is late")

Outcomes = Sequence[Answer | Fault]


@dataclass(slots=True, eq=False)
class _Ticket:
    asks: Sequence[Ask]
    outcomes: Outcomes | None = None


class WorkerClient:
    """One kept-alive connection, straight to the worker whatever proxy the environment names.

    Turns that arrive during a call share the next one. So a busy shop's requests are scored in batches, and a lone
    request never waits for company.
    """

    def __init__(self, shop: Shop) -> None:
        url = urlsplit(shop.settings.worker_url or "")
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        self._deadline = shop.settings.worker_deadline
        self._connection = kind(url.netloc)
        self._route = url.path.rstrip("/") + wire.ROUTE
        self._line = threading.Condition()
        self._busy = False
        self._waiting: list[_Ticket] = []
        self._resting_until = 0.0

    def call(self, asks: Sequence[Ask]) -> Outcomes:
        """One outcome for each ask. It never raises for the worker's faults."""
        ticket, deadline = _Ticket(asks), time.monotonic() + self._deadline
        with self._line:
            self._waiting.append(ticket)
            in_time = self._line.wait_for(lambda: ticket.outcomes is not None or not self._busy, self._deadline)
            if ticket.outcomes is not None or not in_time:
                self._waiting = [other for other in self._waiting if other is not ticket]
                return ticket.outcomes or [LATE] * len(asks)
            party, self._waiting, self._busy = self._waiting, [], True
        try:
            outcomes = iter(self._send([ask for member in party for ask in member.asks], deadline))
            for member in party:
                member.outcomes = list(islice(outcomes, len(member.asks)))
        finally:
            with self._line:
                self._busy = False
                self._line.notify_all()
        return ticket.outcomes or []

    def _send(self, asks: Sequence[Ask], deadline: float) -> Outcomes:
        if not self._connection.host:
            return [Fault("no worker is set")] * len(asks)
        if time.monotonic() < self._resting_until:
            return [Fault("the worker failed a moment ago")] * len(asks)
        try:
            outcomes = wire.decode_reply(self._post(wire.encode(asks), deadline))
            if len(outcomes) == len(asks):
                return outcomes
            fault = Fault("the worker did not understand the call")
        except TimeoutError:
            fault = LATE
        except (OSError, http.client.HTTPException, msgspec.DecodeError) as error:
            fault = Fault(f"the worker is down: {error}")
        self._connection.close()
        self._resting_until = time.monotonic() + BACK_OFF_S
        return [fault] * len(asks)

    def _post(self, body: bytes, deadline: float) -> bytes:
        try:
            return self._exchange(body, deadline)
        except ConnectionError:  # the connection may have led to a worker that has since been restarted
            self._connection.close()
            return self._exchange(body, deadline)

    def _exchange(self, body: bytes, deadline: float) -> bytes:
        self._connection.timeout = max(deadline - time.monotonic(), 0.001)
        if self._connection.sock:
            self._connection.sock.settimeout(self._connection.timeout)
        self._connection.request("POST", self._route, body)
        response = self._connection.getresponse()
        reply = response.read()
        if response.status != http.client.OK:
            raise http.client.HTTPException(f"status {response.status}")
        return reply
