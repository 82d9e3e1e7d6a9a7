"""Keeps a child process running, and leaves none behind."""

import asyncio
import contextlib
import logging
import os
import signal
import tempfile
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

logger = logging.getLogger(__name__)

STANDARD_ERROR = 2
POLL_S = 0.05
LONGEST_PAUSE_S = 30
CHECK_S, MISSES = 10, 6  # one that has not answered for a minute is stuck, and not just busy


@dataclass
class Child:
    name: str
    command: Sequence[str]
    env: Mapping[str, str]
    answers: Callable[[], Awaitable[bool]]
    first_start: asyncio.Future[bool] = field(default_factory=asyncio.Future, init=False)  # did it come up?

    async def keep_running(self) -> None:
        """Starts it again after any exit (mosec exits with 0 when its worker dies), until cancelled."""
        pause = 0.0
        while True:
            try:
                # A killed child cannot remove its own temporary files.
                with tempfile.TemporaryDirectory(prefix="tact-", ignore_cleanup_errors=True) as scratch:
                    came_up = await self._run_once({**self.env, "TMPDIR": scratch})
            except OSError as error:
                logger.warning("%s could not be started: %s", self.name, error)
                came_up = self._note_start(False)
            pause = 0 if came_up else min(2 * pause + 1, LONGEST_PAUSE_S)
            logger.warning("%s stopped; starting it again in %d s", self.name, pause)
            await asyncio.sleep(pause)

    def _note_start(self, came_up: bool) -> bool:
        if not self.first_start.done():
            self.first_start.set_result(came_up)
        return came_up

    async def _run_once(self, env: Mapping[str, str]) -> bool:
        # In a group of its own it hears no Ctrl-C, and its own children can be ended with it.
        # It watches its standard input, so that it ends even if this process is killed outright.
        process = await asyncio.create_subprocess_exec(
            *self.command, env=env, stdin=asyncio.subprocess.PIPE, stdout=STANDARD_ERROR, start_new_session=True
        )
        try:
            while process.returncode is None and not await self.answers():  # noqa: ASYNC110
                await asyncio.sleep(POLL_S)
            came_up = self._note_start(process.returncode is None)
            await self._watch(process)
            return came_up
        finally:
            # Children hold nothing but copies, so there is nothing for them to finish.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()

    async def _watch(self, process: asyncio.subprocess.Process) -> None:
        """Returns when it has ended or is stuck."""
        misses = 0
        while misses < MISSES:
            try:
                async with asyncio.timeout(CHECK_S):
                    await process.wait()
                return
            except TimeoutError:
                misses = 0 if await self.answers() else misses + 1
        logger.warning("%s no longer answers", self.name)
