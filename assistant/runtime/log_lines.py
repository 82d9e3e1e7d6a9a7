"""The server's log. An outage fails every request alike, and a line for each would bury the cause or fill the disk."""

import logging
import re

QUIET_S = 60
REMEMBERED = 1000
TURN_ID = re.compile("[0-9a-f]{32}")


class OnceAMinute(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[str, tuple[float, int]] = {}  # when each line was last shown, and how often hidden since

    def filter(self, record: logging.LogRecord) -> bool:
        line = TURN_ID.sub("", record.getMessage())
        shown, hidden = self._seen.get(line, (0, 0))
        if 0 <= record.created - shown < QUIET_S:
            self._seen[line] = (shown, hidden + 1)
            return False
        if len(self._seen) >= REMEMBERED:
            self._seen.clear()
        self._seen[line] = (record.created, 0)
        if hidden:
            record.msg, record.args = f"{record.getMessage()} ({hidden} more since it was last logged)", None
        return True


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(OnceAMinute())
    logging.basicConfig(level=logging.WARNING, format="tact: %(message)s", handlers=[handler])
