"""HTML, as found in product descriptions and in "Excel" files that are really web pages."""

from html.parser import HTMLParser

from tact.assistant.importing.options import MAX_COLUMNS

_BLOCKS = {"br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "tr"}
_CELLS = {"td", "th"}


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append("\n" if tag in _BLOCKS else " " if tag in _CELLS else "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in ("script", "style"):  # type: ignore[attr-defined]
            self.pieces.append(data)


class _Table(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.cell: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
            self.cell = None
        elif tag in _CELLS and self.rows and len(self.rows[-1]) <= MAX_COLUMNS:
            span = dict(attrs).get("colspan") or ""
            self.cell = len(self.rows[-1])
            self.rows[-1] += [""] * (int(span) if span.isdecimal() and len(span) < 3 and int(span) else 1)

    def handle_endtag(self, tag: str) -> None:
        if tag in _CELLS or tag == "table":
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            self.rows[-1][self.cell] += data


def plain_text(html: str) -> str | None:
    """The words of some HTML, one line for each paragraph or list item."""
    parser = _Text()
    parser.feed(html)
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.pieces).splitlines())
    return "\n".join(filter(None, lines)) or None


def table_rows(html: str) -> list[list[str]]:
    parser = _Table()
    parser.feed(html)
    return parser.rows
