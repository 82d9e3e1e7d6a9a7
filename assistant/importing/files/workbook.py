"""Excel files: .xlsx, the older .xls, and web pages saved under either name."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import lru_cache, partial
from html import unescape
from pathlib import Path
from typing import Any

from tact.assistant.errors import TactError, TooLargeError
from tact.assistant.importing.files.merged import Span, filled_down
from tact.assistant.importing.files.text import read_document, require_size
from tact.assistant.importing.files.web_table import table_rows
from tact.assistant.importing.options import MAX_DOCUMENT_BYTES, MEGABYTE, Options
from tact.assistant.importing.sheet import Row, Sheet, sheet_of_rows
from tact.assistant.importing.tables import SPECS
from tact.assistant.importing.vocabulary import CURRENCY_SIGNS, currency_codes

MAX_EXPANSION = 100  # real workbooks unpack to about ten times their size
CELL_BYTES = 4  # what even an empty cell counts for
MAX_SHEET_ROWS = 1_048_576  # Excel's own
ZERO_PADDED = re.compile("00+")
FORMAT_TEXT = re.compile(r'"([^"]*)"|\[\$([^-\]]*)[^\]]*\]|_.|([%€£¥￥])')
MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def read_xlsx(path: Path, options: Options) -> list[Sheet]:
    import openpyxl

    limit = _expansion_limit(path)
    with _as_workbook(path):
        with zipfile.ZipFile(path) as archive:
            if "[Content_Types].xml" not in archive.namelist():
                raise TactError(f"{path.name} is no Excel workbook. Unpack a zip file; save a spreadsheet as .xlsx.")
            unpacked = sum(member.file_size for member in archive.infolist())
        require_size(f"{path.name}, unpacked,", max(path.stat().st_size, unpacked), limit)
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True, keep_links=False)

    def text(cell: Any, formulas: dict[str, str]) -> str:
        if formulas and cell.value is None:
            return formulas.get(getattr(cell, "coordinate", ""), "")
        return _text(cell.value, cell.number_format)

    def rows(page: Any) -> Iterator[Row]:
        page.reset_dimensions()  # the size that a sheet declares is often wrong
        with _as_workbook(path):
            spans, formulas = _unstreamed(page)
            cells = ([text(cell, formulas) for cell in row] for row in page.rows)
            yield from _bounded(path, filled_down(cells, spans), limit)

    pages = [page for page in book.worksheets if page.sheet_state == "visible"]
    return [_sheet(path, page.title, len(pages), partial(rows, page), page.max_row or 0, options) for page in pages]


def read_xls(path: Path, options: Options) -> list[Sheet]:
    import xlrd

    require_size(path.name, path.stat().st_size, MAX_DOCUMENT_BYTES)
    with _as_workbook(path):
        book = xlrd.open_workbook(str(path), ragged_rows=True, formatting_info=True, logfile=io.StringIO())

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return _text(moment.time() if cell.value < 1 else moment)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return _text(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str)

    def rows(page: Any) -> Iterator[Row]:
        with _as_workbook(path):
            cells = (list(map(text, row)) for row in page.get_rows())
            spans = (Span(*merged[:3]) for merged in page.merged_cells)
            yield from _bounded(path, filled_down(cells, spans), _expansion_limit(path))

    pages = [page for page in book.sheets() if not page.visibility]
    return [_sheet(path, page.name, len(pages), partial(rows, page), page.nrows, options) for page in pages]


def read_html(path: Path, options: Options) -> Sheet:
    page = read_document(path, options)
    rows = list(_bounded(path, table_rows(page), CELL_BYTES * max(MEGABYTE, len(page))))
    return sheet_of_rows(path.name, path.stem, lambda: rows, len(rows), options)


def _expansion_limit(path: Path) -> int:
    return min(MAX_DOCUMENT_BYTES, max(16 * MEGABYTE, MAX_EXPANSION * path.stat().st_size))


def _unstreamed(page: Any) -> tuple[list[Span], dict[str, str]]:
    """What openpyxl's streaming reader passes over: merged cells, and formulas that were saved without a value."""
    from openpyxl.utils import column_index_from_string as index

    with page._get_source() as source:
        xml = source.read()
    spans = [Span(int(top) - 1, int(bottom), index(column.decode()) - 1) for column, top, bottom in MERGED.findall(xml)]
    return spans, {cell.decode(): "=" + unescape(formula.decode()) for cell, formula in UNCALCULATED.findall(xml)}


def _sheet(
    path: Path, title: str, pages: int, rows: Callable[[], Iterator[Row]], count: int, options: Options
) -> Sheet:
    name = path.name if pages == 1 else f"{path.name}, sheet {title}"
    return sheet_of_rows(name, title if title.lower() in SPECS else path.stem, rows, count, options)


def _text(value: object, number_format: str | None = None) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, int | float) and number_format and (sign := _sign_shown(number_format)):
        return _text(float(value * 100) if sign == "%" else value) + sign
    if isinstance(value, float):
        value = int(value) if value.is_integer() else f"{value:.15g}"  # the digits that Excel shows
    if type(value) is int and number_format and ZERO_PADDED.fullmatch(number_format):
        return str(value).zfill(len(number_format))
    return str(value)


@lru_cache
def _sign_shown(number_format: str) -> str:
    """The currency or the % that a cell's format shows, and that the sheet saved as CSV would hold."""
    for parts in FORMAT_TEXT.findall(number_format):
        sign = "".join(parts).strip().upper().replace("￥", "¥")
        # Excel's built-in formats say $ for the currency of whoever opens the file.
        if (sign == "%" and not parts[0]) or (sign != "$" and (sign in CURRENCY_SIGNS or sign in currency_codes())):
            return sign
    return ""


def _bounded(path: Path, rows: Iterable[Row], limit: int) -> Iterator[Row]:
    """A small workbook can name a far cell, or one long text many times, and so stand for a vast table."""
    size = 0
    for number, row in enumerate(rows, 1):
        size += CELL_BYTES * len(row) + sum(map(len, row))
        if size > limit or number > MAX_SHEET_ROWS:
            raise TooLargeError(f"{path.name} expands past the limit for a workbook of its size. Save it as CSV.")
        yield row


@contextmanager
def _as_workbook(path: Path) -> Iterator[None]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions that it passes over
    try:
        yield
    except TactError:
        raise
    except Exception as error:  # the libraries raise whatever a damaged file trips over
        cause = str(error.__cause__ or error).splitlines()[:1]
        raise TactError(f"{path.name} cannot be read as an Excel workbook: {''.join(cause)}") from error
