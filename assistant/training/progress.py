"""A progress bar for one model's training."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars

from tact.assistant.terminal import messages
from tact.models.contract import Progress


@contextmanager
def progress_bars(title: str) -> Iterator[Callable[[str], Progress]]:
    """Gives a maker of progress callbacks, one for each phase. Away from a terminal, only the time taken is shown."""
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn()
    began = time.monotonic()
    with bars.Progress(*columns, console=messages, transient=True, disable=not messages.is_terminal) as display:
        bar = display.add_task(f"{title}: reading", total=None)

        def phase(name: str) -> Progress:
            def advance(stage: str, done: int, total: int) -> None:
                display.update(bar, description=f"{title}: {name}, {stage}", completed=done, total=total)

            return advance

        yield phase
    messages.print(f"{title} took {time.monotonic() - began:.0f} s")
