"""Hosts the worker's function on Ray Serve. Replicas and GPUs are set in Ray's configuration: see deploy/ray.yaml."""

import asyncio

from ray import serve
from starlette.requests import Request
from starlette.responses import Response

from tact.assistant.settings import Folders
from tact.assistant.worker import wire
from tact.assistant.worker.answering import answer_calls
from tact.assistant.worker.shelf import Shelf

BATCH = 64


@serve.deployment(max_ongoing_requests=2 * BATCH, logging_config={"enable_access_log": False})
class Worker:
    def __init__(self) -> None:
        from tact.models.networks import choose_device

        self._shelf = Shelf(Folders().home, str(choose_device()))

    @serve.batch(max_batch_size=BATCH, batch_wait_timeout_s=0)
    async def _answer(self, calls: list[bytes]) -> list[bytes]:
        return await asyncio.to_thread(answer_calls, self._shelf, calls)

    async def __call__(self, request: Request) -> Response:
        return Response(await self._answer(await request.body()), media_type=wire.MEDIA_TYPE)


app = Worker.bind()  # type: ignore[attr-defined]
