"""How many threads long jobs may use."""

import os
from contextlib import AbstractContextManager

from threadpoolctl import threadpool_info, threadpool_limits


def sparing_a_core() -> AbstractContextManager[object]:
    """Live turns need one. And threads that must share a core wait on each other, which makes a job far slower.

    It binds only the numerical libraries that are already loaded.
    """
    usual = min((pool["num_threads"] for pool in threadpool_info()), default=1)
    return threadpool_limits(max(1, min(usual, (os.cpu_count() or 1) - 1)))
