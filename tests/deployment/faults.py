"""Brings a fault about, and waits for what follows from it."""

import contextlib
import time

WAIT_LIMIT_S = 120


@contextlib.contextmanager
def frozen(processes):
    assert processes
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def wait_until(holds):
    deadline = time.monotonic() + WAIT_LIMIT_S
    while not holds():
        assert time.monotonic() < deadline, "It never came about"
        time.sleep(0.05)
