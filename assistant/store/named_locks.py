"""Locks by name between the processes of one machine, which SQLite lacks. Each name is one byte of an empty file."""

import fcntl
import functools
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def named_lock(file: Path, name: str) -> Iterator[bool]:
    """Gives False if another process has it. A process that ends lets go by itself."""
    descriptor, byte = _descriptor(file), zlib.crc32(name.encode(errors="replace"))
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, byte)
    except BlockingIOError:
        yield False
        return
    try:
        yield True
    finally:
        fcntl.lockf(descriptor, fcntl.LOCK_UN, 1, byte)


@functools.cache
def _descriptor(file: Path) -> int:
    """Never closed: that would release all of the process's locks on the file."""
    return os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
