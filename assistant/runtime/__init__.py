"""What Tact runs on: the cache of built parts, and the processes that it starts and stops."""
