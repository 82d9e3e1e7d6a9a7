"""Turns a sheet's cells into typed values. A cell that cannot be read is named, never guessed at."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from zoneinfo import ZoneInfo

import polars as pl

from tact.assistant.errors import TactError
from tact.assistant.importing.options import DateOrder, DecimalMark, Options
from tact.assistant.importing.sheet import A_NOTE, FAULT, LACKS, PREAMBLE_CHARACTERS, ROW, SKIP, Sheet
from tact.assistant.importing.tables import CURRENCY, MONEY, NUMBERS, TIMES, Kind
from tact.assistant.importing.values import durations, numbers, times, units, words
from tact.models.contract import Progress, silent

Columns = Mapping[str, tuple[str | None, Kind]]  # the name to give, the sheet's column if it has one, and its kind

_NAME_THE_UNIT = "Put the unit in the header of each amount, as in 保费（万元）, 保费（元） or price (thousands)."
_A_DATE = "a date with its year in full, such as 2026-03-01 or 2026-03-01 14:30"
_EXPECTED = {
    Kind.NUMBER: "a number",
    Kind.AMOUNT: "an amount",
    Kind.PRICE: "a price",
    Kind.AGE: "an age, such as 60 or 28 days",
    Kind.FLAG: "yes or no",
    Kind.AVAILABILITY: "in stock or out of stock",
    Kind.DAY: _A_DATE,
    Kind.TIME: _A_DATE,
    Kind.END: _A_DATE,
    Kind.LANGUAGE: "a language, such as en or zh",
    Kind.SOLD_BY: "item or kg",
    Kind.SPEAKER: "agent or customer",
    Kind.POLICY_STATUS: "active, expired, ended or withdrawn",
    Kind.TERM: "a duration, such as 1 year or 30天 (map a pair of dates to both starts and ends)",
}


@dataclass
class Reading:
    """What all the files of one import share."""

    options: Options
    zone: ZoneInfo
    progress: Progress = silent
    currencies: dict[str, str] = field(default_factory=dict)  # each code or sign met, and the file it was met in

    def note_currencies(self, rows: pl.DataFrame, sheet: Sheet) -> None:
        codes = rows[CURRENCY].filter(rows[SKIP].is_null()).drop_nulls().unique()
        self.currencies |= dict.fromkeys(codes.str.normalize("NFKC").str.to_uppercase().sort(), sheet.name)


def read_columns(sheet: Sheet, columns: Columns, reading: Reading) -> Iterator[pl.DataFrame]:
    """The typed columns in batches, each with `ROW` and `SKIP`. A column that the sheet lacks is null."""
    reader, stage, done = _Reader(sheet, columns, reading), f"Reading {sheet.name}", 0
    for batch in sheet.batches({column for column, _ in columns.values() if column}):
        yield reader.typed(batch)
        done += len(batch)
        reading.progress(stage, done, max(done + 1, sheet.expected_rows))
    if done:
        reading.progress(stage, done, done)


class _Reader:
    def __init__(self, sheet: Sheet, columns: Columns, reading: Reading) -> None:
        self.sheet, self.columns, self.reading = sheet, columns, reading
        self.stated = units.stated_unit(sheet.preamble)

    def typed(self, batch: pl.DataFrame) -> pl.DataFrame:
        nothing = pl.Series([None], dtype=pl.String).new_from_index(0, len(batch))
        rows, skips = batch[ROW], batch.get_column(SKIP, default=nothing)
        if (faults := batch.get_column(FAULT, default=nothing)).count():
            skips = self._refuse(rows, skips, faults, faults)
        result = []
        for name, (column, kind) in self.columns.items():
            header = self.sheet.headers.get(column or "", "")
            cells = words.tidy(batch[column] if column else nothing, kind)
            try:
                values = self._parse(cells, kind, header)
            except words.AmbiguousError as doubt:
                row = rows.filter(cells.cast(pl.String) == doubt.cell)[0]
                raise TactError(f"{self.sheet.name}, row {row}: {header} is {doubt.cell!r}, which {doubt}") from doubt
            if values.null_count() > cells.null_count():
                unread = cells.cast(pl.String).zip_with(values.is_null(), nothing)
                skips = self._refuse_cells(rows, skips, unread, kind, header)
            if column and kind in NUMBERS and (power := self._power(header, kind in MONEY, batch)):
                values = numbers.scaled(values, cells, power)
            result.append(values.alias(name))
            if column and LACKS + column in batch.columns:
                result.append(batch[LACKS + column].alias(LACKS + name))
        return pl.DataFrame([*result, rows, skips.alias(SKIP)])

    def _power(self, header: str, is_money: bool, batch: pl.DataFrame) -> int | None:
        """The power of ten that a column's header gives to its numbers or, for amounts, the title above it."""
        power, currency = units.header_unit(header)
        if is_money and power is None:
            if self.stated is None:
                raise TactError(
                    f"{self.sheet.name}: the title names a unit, which may not be that of {header}. {_NAME_THE_UNIT}"
                )
            self._check_notes(batch, self.stated)
            power, currency = self.stated.power, currency or self.stated.currency
        if currency:
            self.reading.currencies[currency] = self.sheet.name
        return power

    def _check_notes(self, batch: pl.DataFrame, stated: units.Unit) -> None:
        """A note below the header comes too late for the rows that have been read."""
        if SKIP in batch.columns:
            for row, note in batch.filter(pl.col(SKIP) == A_NOTE).select(ROW, pl.first()).iter_rows():
                unit = units.stated_unit(note[:PREAMBLE_CHARACTERS])
                if unit is None or unit.power not in (None, stated.power or 0):
                    raise TactError(f"{self.sheet.name}, row {row}: a note names a unit. {_NAME_THE_UNIT}")
                if unit.currency:
                    self.reading.currencies[unit.currency] = self.sheet.name

    def _refuse_cells(self, rows: pl.Series, skips: pl.Series, unread: pl.Series, kind: Kind, header: str) -> pl.Series:
        # To leave out a row of units as a bad row would misstate every amount below it.
        if kind in NUMBERS and units.header_unit(f"({unread.drop_nulls()[0].strip('()')})").power:
            raise TactError(f"{self.sheet.name}: {header} has its unit in a row of its own. {_NAME_THE_UNIT}")
        shown = f"{header} is '" + unread.str.head(40) + f"', which is not {_EXPECTED[kind]}"
        reasons = pl.select(pl.when(unread.is_not_null()).then(pl.lit(f"{header} is not {_EXPECTED[kind]}")))
        return self._refuse(rows, skips, shown.str.replace_all(r"\s", " "), reasons.to_series())

    def _refuse(self, rows: pl.Series, skips: pl.Series, faults: pl.Series, reasons: pl.Series) -> pl.Series:
        """Stops at the first fault or, if bad rows may be left out, gives `skips` with the reasons added."""
        fresh = (faults.is_not_null() & skips.is_null()).arg_true()
        if len(fresh) and not self.reading.options.skip_bad_rows:
            raise TactError(
                f"{self.sheet.name}, row {rows[fresh[0]]}: {faults[fresh[0]]}."
                " Correct it, or leave such rows out with --skip-bad-rows."
            )
        return skips.fill_null(reasons)

    def _parse(self, cells: pl.Series, kind: Kind, header: str) -> pl.Series:
        if kind in NUMBERS:
            values, currencies = numbers.parse(cells, lambda: self.decimal_mark, kind in MONEY)
            self.reading.currencies |= dict.fromkeys(currencies, self.sheet.name)
            return values.set((values < 0).fill_null(False), None) if kind is Kind.PRICE else values
        if kind in TIMES:
            return times.parse(cells, kind, self.reading.zone, lambda: self.date_order)
        if kind is Kind.TERM:
            return durations.terms(cells, header)
        if kind is Kind.AGE:
            return durations.ages(cells, header)
        return words.parse(cells, kind)

    # These read the whole sheet once more, and are asked for only when a cell can be read in two ways.

    @cached_property
    def decimal_mark(self) -> DecimalMark | None:
        if self.reading.options.decimal:
            return self.reading.options.decimal
        marks = {mark for cells in self._all_cells(NUMBERS) for mark in numbers.marks_shown(cells)}
        if not marks and not self.sheet.semicolons:
            # 1.234 is how programs write a number, but a lone 1,234 may have been typed anywhere.
            return None if any(map(numbers.has_commas, self._all_cells(NUMBERS))) else "point"
        return marks.pop() if len(marks) == 1 else None

    @cached_property
    def date_order(self) -> DateOrder | None:
        if self.reading.options.date_order:
            return self.reading.options.date_order
        orders = {order for cells in self._all_cells(TIMES) for order in times.orders_shown(cells)}
        return orders.pop() if len(orders) == 1 else None

    def _all_cells(self, kinds: tuple[Kind, ...]) -> Iterator[pl.Series]:
        columns = {column for column, kind in self.columns.values() if column and kind in kinds}
        for batch in self.sheet.batches(columns):
            yield from (words.tidy(batch[column], kinds[0]) for column in columns if batch[column].dtype == pl.String)
