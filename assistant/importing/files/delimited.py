"""CSV and TSV. The standard library reads them as a stream, so memory does not grow with the file."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from tact.assistant.errors import TactError
from tact.assistant.importing.files.text import read_lines
from tact.assistant.importing.options import MAX_ROW_CHARACTERS, Options
from tact.assistant.importing.sheet import HEAD_ROWS, Row, Sheet, likeness_to_header, sheet_of_rows

SEPARATORS = ",;\t|，"
_INCHES = re.compile(r"[^\W\d].*\d$")  # words, and then a number that a quote mark may belong to

csv.field_size_limit(MAX_ROW_CHARACTERS)


class _QuoteError(TactError):
    pass


def read_delimited(path: Path, options: Options) -> Sheet:
    head = list(islice(read_lines(path, options), HEAD_ROWS))
    readings = ((mark, line) for mark in SEPARATORS for line in head)
    separator, header = max(readings, key=lambda pair: likeness_to_header(pair[1].split(pair[0]), options))
    file = _File(path, options, separator, spaced=separator == "\t" or f"{separator} " in header)
    # Spreadsheets quote the cells of a TSV file. Feeds often do not, and their quote marks are plain text.
    rows = file.plain_rows if separator == "\t" and file.has_stray_quotes() else file.quoted_rows
    expected_rows = path.stat().st_size * len(head) // len("".join(head))
    return replace(sheet_of_rows(path.name, path.stem, rows, expected_rows, options), semicolons=separator == ";")


@dataclass(frozen=True)
class _File:
    path: Path
    options: Options
    separator: str
    spaced: bool  # a separator may have a space after it; otherwise `milk, eggs` is taken for prose

    def plain_rows(self) -> Iterator[Row]:
        return (line.rstrip("\n").split(self.separator) for line in read_lines(self.path, self.options))

    def quoted_rows(self) -> Iterator[Row]:
        held: list[str] = []  # the lines of the row being read

        def lines() -> Iterator[str]:
            for line in read_lines(self.path, self.options):
                held.append(line)
                yield line.rstrip(" \n") + "\n" if line.endswith((" \n", " ")) else line

        def refusal(cause: str) -> _QuoteError:
            return _QuoteError(f"{self.path.name}, line {reader.line_num - len(held) + 1}: {cause}.")

        reader = csv.reader(lines(), delimiter=self.separator, skipinitialspace=True, strict=True)
        width = 0  # of the widest row so far, which the header is
        try:
            for cells in reader:
                if len(held) > 1 or len(cells) != width:
                    if self._joined_by_stray_quotes(cells, held[0], width):
                        raise refusal(
                            f"a quote mark joins what look like separate values, up to line {reader.line_num}. Remove"
                            " it or, if they are one value, put quote marks around the first value of the row as well"
                        )
                    width = max(width, len(cells))
                yield cells
                held.clear()
        except csv.Error as error:
            raise refusal(f"a quoted value does not end where it should ({error})") from error

    def has_stray_quotes(self) -> bool:
        try:
            deque(self.quoted_rows(), maxlen=0)
        except _QuoteError:
            return True
        return False

    def _joined_by_stray_quotes(self, cells: Row, first_line: str, width: int) -> bool:
        """`1,"Best pan` and a later `2,Lid 12"` are valid CSV, with all that lies between the marks as one cell."""
        if width < 2 or '"' not in first_line:
            return False
        if first_line.startswith('"') and not any(mark in cells[0] for mark in (self.separator, "\n")):
            return False  # whoever quotes a value that needs no quotes, quotes on purpose
        return any(self._holds_cells(cells, column, width) for column in range(len(cells)))

    def _holds_cells(self, cells: Row, column: int, width: int) -> bool:
        """Whether the lines fit the table better if this cell's quote marks are plain text."""
        separator = re.compile(re.escape(self.separator) + ("" if self.spaced else "(?! )"))
        counts = [len(separator.findall(line)) for line in cells[column].split("\n")]
        if len(counts) == 1:
            return 0 < counts[0] == width - len(cells) and bool(_INCHES.search(cells[column]))
        if len(cells) != width:
            return any(counts)
        first, last = column + 1 + counts[0], counts[-1] + width - column
        return (last == width and first > width / 2) or width - 1 in counts[1:-1]
