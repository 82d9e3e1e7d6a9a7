"""Merged cells. A file holds their value once, in the top row, while a reader sees it beside every row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tact.assistant.importing.sheet import Row


class Span(NamedTuple):
    """Counted from 0. `stop` is the first row below it."""

    start: int
    stop: int
    column: int


def filled_down(rows: Iterable[Row], spans: Iterable[Span]) -> Iterator[Row]:
    starting: defaultdict[int, list[Span]] = defaultdict(list)
    for span in spans:
        starting[span.start].append(span)
    carried: dict[int, tuple[int, str]] = {}  # by column: where the span stops, and its value
    for number, row in enumerate(rows):
        if not any(row):
            yield row
            continue
        carried = {column: (stop, value) for column, (stop, value) in carried.items() if stop > number}
        carried |= {column: (stop, row[column]) for _, stop, column in starting.pop(number, ()) if column < len(row)}
        cells = [*row, *[""] * (max(carried, default=0) + 1 - len(row))]
        for column, (_, value) in carried.items():
            cells[column] = value
        yield cells
