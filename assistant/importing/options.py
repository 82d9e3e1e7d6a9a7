"""What the person importing may settle, and the limits on what they may bring."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from tact.assistant.errors import TactError

MEGABYTE = 1 << 20
MAX_FILE_BYTES = 4096 * MEGABYTE
MAX_DOCUMENT_BYTES = 512 * MEGABYTE  # for what is not read as a stream of rows: unpacked workbooks, XML, JSON arrays
MAX_ROWS = 100_000_000
MAX_COLUMNS = 1_000
MAX_ROW_CHARACTERS = 4_000_000

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]


@dataclass(frozen=True)
class Options:
    table: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)  # Tact's column to the file's header
    encoding: str = "utf-8"
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    skip_bad_rows: bool = False
    withdraw_missing: bool = False
    dry_run: bool = False


def parse_mapping(pairs: Iterable[str]) -> dict[str, str]:
    mapping = {}
    for pair in pairs:
        column, sign, header = pair.partition("=")
        if not (column and sign and header):
            raise TactError(f"A mapping is COLUMN=HEADER, as in id=SKU, and {pair!r} is not.")
        mapping[column] = header
    return mapping
