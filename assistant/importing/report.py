"""What an import did, or would do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

ROWS_NAMED = 20
IDS_NAMED = 5


def some(ids: pl.Series) -> str:
    more = f" and {len(ids) - IDS_NAMED:,} more" if len(ids) > IDS_NAMED else ""
    return ", ".join(repr(each[:40]) for each in ids.sort()[:IDS_NAMED]) + more


@dataclass
class Counts:
    added: int = 0
    changed: int = 0
    removed: int = 0
    unchanged: int = 0


@dataclass
class Skipped:
    file: str
    reason: str
    count: int = 0
    rows: list[int] = field(default_factory=list)  # the first few


@dataclass
class ImportReport:
    dry_run: bool = False
    files: list[str] = field(default_factory=list)
    tables: dict[str, Counts] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skip(self, file: str, reason: str, rows: list[int]) -> None:
        entry = next((entry for entry in self.skipped if (entry.file, entry.reason) == (file, reason)), None)
        if entry is None:
            self.skipped.append(entry := Skipped(file, reason))
        entry.count += len(rows)
        entry.rows = sorted(entry.rows + rows)[:ROWS_NAMED]

    def unknown_ids(self, file: str, column: str, tables: Sequence[str], ids: pl.Series) -> None:
        """Files come in any order, so the rows are kept. But a spreadsheet may have made 42 of 0042."""
        self.notes.append(f"{file}: kept, though not in {' or '.join(tables)}: {column} {some(ids)}.")

    def lines(self) -> Iterator[str]:
        yield from (f"Read {file}" for file in self.files)
        for table, counts in self.tables.items():
            figures = [f"{count:,} {what}" for what, count in vars(counts).items() if count or what != "removed"]
            yield f"{table}: {', '.join(figures)}"
        for entry in self.skipped:
            rows = f"{'row' if entry.count == 1 else 'rows'} {', '.join(map(str, entry.rows))}"
            more = f" and {entry.count - len(entry.rows):,} more" if entry.count > len(entry.rows) else ""
            yield f"Skipped {entry.file}, {rows}{more}: {entry.reason}"
        yield from self.notes
        if self.dry_run:
            yield "This was a dry run: nothing was stored."
