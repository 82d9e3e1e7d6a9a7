"""CSV and TSV. The standard library reads them as a stream, so memory does not grow with the file."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Final

from tact.assistant.errors import TactError
from tact.assistant.importing.files.text import read_lines
from tact.assistant.importing.options import MAX_ROW_CHARACTERS, Options
from tact.assistant.importing.sheet import HEAD_ROWS, Row, Sheet, likeness_to_header, sheet_of_rows

SEPARATORS = ",;\t|，"

csv.field_size_limit(MAX_ROW_CHARACTERS)


class _QuoteError(TactError):
    pass


def read_delimited(path: Path, options: Options) -> Sheet:
    head = list(islice(read_lines(path, options), HEAD_ROWS))
    separator = max(SEPARATORS, key=lambda mark: max(likeness_to_header(line.split(mark), options) for line in head))
    quoted = separator != "\t" or _quotes_pair_up(path, options)
    expected_rows = path.stat().st_size * len(head) // len("".join(head))
    sheet = sheet_of_rows(path.name, path.stem, lambda: _rows(path, options, separator, quoted), expected_rows, options)
    return replace(sheet, semicolons=separator == ";")


def _rows(path: Path, options: Options, separator: str, quoted: bool) -> Iterator[Row]:
    lines = (line.rstrip(" \n") + "\n" if line.endswith((" \n", " ")) else line for line in read_lines(path, options))
    quoting: Final = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)
    row = 1
    try:
        for cells in reader:
            yield cells
            row += 1
    except csv.Error as error:
        raise _QuoteError(f"{path.name}, row {row}: a quoted value does not end where it should ({error}).") from error


def _quotes_pair_up(path: Path, options: Options) -> bool:
    """Spreadsheets quote the cells of a TSV file. Feeds often do not, and their quote marks are plain text."""
    try:
        cells = chain.from_iterable(_rows(path, options, "\t", quoted=True))
        # Two stray marks pair up too, and make one cell of the rows between them.
        return not any("\n" in cell and "\t" in cell for cell in cells)
    except _QuoteError:
        return False
