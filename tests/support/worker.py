"""Runs the real worker."""

import contextlib
import socket
import subprocess
import sys
import time

from tact.assistant.runtime.listening import free_port
from tests.support.server import environment

START_LIMIT_S = 120


def worker_command(port):
    return [sys.executable, "-P", "-m", "tact.assistant.worker", "--port", str(port)]


def wait_for_port(port, process):
    deadline = time.monotonic() + START_LIMIT_S
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise AssertionError(f"Nothing came up on port {port}")


@contextlib.contextmanager
def listening(command, port, home):
    """Yields the URL of a server that runs for the length of the block."""
    process = subprocess.Popen(command, env=environment(home))
    try:
        wait_for_port(port, process)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait(30)


def running_worker(home, port=None):
    port = port or free_port()
    return listening(worker_command(port), port, home)
