"""The tables of a web page, which is what some systems save as .xls."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from tact.assistant.importing.options import MAX_COLUMNS
from tact.assistant.importing.sheet import Row


@dataclass
class _Cell:
    columns: int
    rows: int
    pieces: list[str] = field(default_factory=list)


class _Table(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[_Cell]] = []
        self.cell: _Cell | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
            self.cell = None
        elif tag in ("td", "th") and self.rows:
            columns, rows = (_span(dict(attrs).get(name) or "") for name in ("colspan", "rowspan"))
            self.cell = _Cell(columns, rows)
            self.rows[-1].append(self.cell)
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "table"):
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell:
            self.cell.pieces.append(data)


def table_rows(html: str) -> Iterator[Row]:
    """A cell that spans rows is repeated in each. One that spans columns stands in the first."""
    parser = _Table()
    parser.feed(html)
    above: dict[int, tuple[int, str]] = {}  # by column: the row at which a cell from above stops, and its text
    for number, cells in enumerate(parser.rows):
        above = {column: (stop, text) for column, (stop, text) in above.items() if stop > number}
        column = 0
        for cell in cells:
            if column > MAX_COLUMNS:
                break
            for text in ["".join(cell.pieces), *[""] * (cell.columns - 1)]:
                while column in above:
                    column += 1
                above[column] = number + cell.rows, text
        yield [above.get(n, (0, ""))[1] for n in range(max(above, default=-1) + 1)]


def _span(text: str) -> int:
    return min(max(int(text), 1), MAX_COLUMNS) if text.isdecimal() and len(text) < 6 else 1
