"""A table as a file holds it, before anything is known of its meaning."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import polars as pl

from tact.assistant.errors import TactError, TooLargeError
from tact.assistant.importing.options import MAX_COLUMNS, Options
from tact.assistant.importing.vocabulary import FAMILIAR_HEADERS, OWN_HEADERS, TOTALS, column_name, squash

# Columns of Tact's own. A file's columns never start with an underscore.
ROW = "_row"  # the row's number, as a spreadsheet shows it
SKIP = "_skip"  # why the row is left out
FAULT = "_fault"  # why the row cannot be read
LACKS = "_lacks_"  # before a column's name: this record does not mention the column, which is not a blank

A_NOTE = "a note"
HEAD_ROWS = 30
PREAMBLE_CHARACTERS = 500
LABEL_COLUMNS = 3  # the word that marks a row of totals stands in one of the first few
BATCH_CELLS = 400_000
# How exports, Tact's among them, keep a spreadsheet from taking text for a number or a formula: ="0042" and '0042.
_GUARDS = {"=": r'^="([^"]*)"$', "'": r"^'([=+\-@'\d])"}
_OVERLONG = "it has more cells than the header. Put quotes around a value that holds the separator"
_NOTE = r"\S\s+\S+\s+\S|: |：|^```"  # "Exported by Kim", "制表人：王": what no id looks like

Row = Sequence[str]


@dataclass(frozen=True)
class Sheet:
    name: str  # for messages
    title: str  # the file's or worksheet's own name, which may be a table's
    headers: dict[str, str]  # column name to the header as written
    batches: Callable[[Collection[str]], Iterator[pl.DataFrame]]  # from the start, with at least these columns
    expected_rows: int
    semicolons: bool = False
    table: str | None = None  # where the caller has said what the sheet holds
    preamble: str = ""  # the rows above the header

    def find(self, *headers: str) -> str | None:
        """The column under the first of these headers that the sheet has."""
        columns = {squash(column): column for column in reversed(self.headers)}
        return next((columns[key] for key in map(squash, headers) if key in columns), None)


def name_columns(name: str, headers: Sequence[str]) -> dict[str, str]:
    if len(headers) > MAX_COLUMNS:
        raise TooLargeError(f"{name} has more than {MAX_COLUMNS:,} columns, which is the limit.")
    columns: dict[str, str] = {}
    for position, header in enumerate(headers, 1):
        column = column_name(header)
        columns[column if column and column not in columns else f"{column}#{position}"] = header.strip()
    return columns


def likeness_to_header(row: Row, options: Options) -> tuple[int, ...]:
    """A key to sort rows by: how many of their cells are familiar headers, are Tact's own, and are not blank."""
    cells = {squash(cell) for cell in row[:MAX_COLUMNS] if len(cell) < 100} - {""}
    familiar = FAMILIAR_HEADERS.union(map(squash, options.mapping.values()))
    return len(cells & familiar), len(cells & OWN_HEADERS), len(cells)


def sheet_of_rows(
    name: str, title: str, rows: Callable[[], Iterable[Row]], expected_rows: int, options: Options
) -> Sheet:
    """Finds the header among the first rows: titles and notes may stand above it."""
    head = list(islice(rows(), HEAD_ROWS)) or [[]]
    position = max(range(len(head)), key=lambda n: likeness_to_header(head[n], options))
    headers = list(head[position])
    while headers and not headers[-1].strip():
        headers.pop()
    columns = name_columns(name, headers)

    def batches(wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        kept = {c: header for n, (c, header) in enumerate(columns.items()) if n < LABEL_COLUMNS or c in wanted}
        body, first = islice(rows(), position + 1, None), position + 2
        size = BATCH_CELLS // max(len(columns), 1)
        while len(batch := _frame(name, islice(body, size), list(columns), kept, first)):
            yield _without_clutter(batch, kept)
            first += len(batch)

    above = (" ".join(row).strip()[:PREAMBLE_CHARACTERS] for row in head[:position])
    return Sheet(name, title, columns, batches, expected_rows, preamble="\n".join(filter(None, above)))


def _frame(name: str, rows: Iterable[Row], columns: list[str], kept: Collection[str], first: int) -> pl.DataFrame:
    width = len(columns)
    cells: list[str] = []  # one flat list: keeping a list for each row would double the time, in garbage collection
    faults: list[str | None] = []
    for row in rows:
        if len(row) == width:
            cells += row
            faults.append(None)
        else:
            cells += [*row[:width], *[""] * (width - len(row))]
            faults.append(_OVERLONG if "".join(row[width:]).strip() else None)
    try:
        frame = pl.DataFrame([_column(c, cells[n::width]) for n, c in enumerate(columns) if c in kept])
    except UnicodeError as error:
        raise TactError(f"{name} holds broken text near row {first}: {error}") from error
    return frame.with_columns(
        pl.int_range(first, first + len(faults)).alias(ROW),
        pl.Series(FAULT, faults, pl.String),
    )


def _column(name: str, cells: list[str]) -> pl.Series:
    column = pl.Series(name, cells, pl.String).str.strip_chars()
    for start, guard in _GUARDS.items():
        if column.str.starts_with(start).any():
            column = column.str.replace(guard, "$1")
    return column


def _without_clutter(frame: pl.DataFrame, columns: dict[str, str]) -> pl.DataFrame:
    """Drops empty rows, and marks totals, footnotes and the headers of files that were pasted together."""
    cells = [pl.col(column) for column in columns]
    frame = frame.filter(pl.any_horizontal(pl.col(FAULT).is_not_null(), *(cell != "" for cell in cells)))
    label = pl.coalesce(pl.when(cell != "").then(cell) for cell in cells[:LABEL_COLUMNS])
    says_total = label.str.replace_all(r"[\s:：]", "").str.to_lowercase().is_in(TOTALS)
    cells_of_words = pl.sum_horizontal((cell != "") & ~cell.str.contains(r"\d") for cell in cells)
    totals = frame.filter(says_total).filter(cells_of_words == 1)  # in two steps, since the second is slow
    notes = frame.filter(len(cells) > 1, *(cell == "" for cell in cells[1:])).filter(cells[0].str.contains(_NOTE))
    is_header = pl.all_horizontal(pl.col(column).str.strip_prefix("\ufeff") == text for column, text in columns.items())
    reasons = {
        "a row of totals": pl.col(ROW).is_in(totals[ROW].to_list()),
        A_NOTE: pl.col(ROW).is_in(notes[ROW].to_list()),
        "the header again": is_header,
    }
    return frame.with_columns(pl.coalesce(pl.when(met).then(pl.lit(why)) for why, met in reasons.items()).alias(SKIP))
