"""Rasa's process: `python -m tact_rasa MODEL SOCKET`."""

import contextlib
import logging
import os
import sys
import threading

import structlog
import uvloop


def exit_with_parent() -> None:
    """The parent holds the other end of standard input, which closes however the parent dies."""
    with contextlib.suppress(OSError):
        os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=exit_with_parent, daemon=True).start()
    logging.basicConfig(level=logging.ERROR, format="rasa: %(message)s")
    logging.captureWarnings(True)  # Sanic turns deprecation warnings back on as Rasa imports it
    # Left alone, structlog prints every message and slot.
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL), cache_logger_on_first_use=True
    )

    from .server import serve

    uvloop.run(serve(*sys.argv[1:]))
