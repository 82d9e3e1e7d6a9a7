"""Opens a file by what it holds, whatever it is called."""

import re
from collections.abc import Iterator
from pathlib import Path

from tact.assistant.errors import TactError
from tact.assistant.importing.files.delimited import read_delimited
from tact.assistant.importing.files.records import read_json, read_parquet, read_xml
from tact.assistant.importing.files.text import open_text, require_size
from tact.assistant.importing.files.workbook import read_html, read_xls, read_xlsx
from tact.assistant.importing.options import MAX_FILE_BYTES, Options
from tact.assistant.importing.sheet import Sheet
from tact.assistant.importing.tables import SPECS

SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls", ".xml", ".json", ".jsonl", ".ndjson", ".parquet"}
HEAD_BYTES = 4096


def files_in(folder: Path) -> Iterator[Path]:
    """The folder's data files, less hidden ones and the lock files of open workbooks."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise TactError(f"Cannot read {folder}: {error.strerror}.") from error
    return (path for path in paths if _holds_data(path) and not path.name.startswith((".", "~$")))


def _holds_data(path: Path) -> bool:
    """Excel and Google both call a TSV file .txt, but so are notes."""
    name, suffix = path.stem.lower(), path.suffix.lower()
    return suffix in SUFFIXES or (suffix in (".txt", ".ods", ".numbers") and (name in SPECS or "feed" in name))


def open_sheets(path: Path, options: Options) -> list[Sheet]:
    try:
        require_size(path.name, path.stat().st_size, MAX_FILE_BYTES)
        if not path.is_file():
            raise TactError(f"{path} is not a file. Save the data to a file, and import that.")
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        raise TactError(f"Cannot read {path}: {error.strerror}.") from error
    if head.startswith(b"PK\x03\x04"):
        return read_xlsx(path, options)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        return read_xls(path, options)
    if head.startswith(b"\x1f\x8b"):
        raise TactError(f"{path.name} is compressed. Unpack it, and import what it holds.")
    if head.startswith(b"PAR1"):
        return [read_parquet(path)]
    if b"<?xml" in head[:100] and b"<html" not in head.lower():  # XML names its own encoding
        return [read_xml(path)]
    return [_text_sheet(path, options)]


def _text_sheet(path: Path, options: Options) -> Sheet:
    with open_text(path, options) as text:
        start = text.read(HEAD_BYTES).lstrip()
    if not start:
        raise TactError(f"{path.name} is empty.")
    if start.startswith("<"):
        return read_html(path, options) if re.search("<(html|table)", start, re.IGNORECASE) else read_xml(path)
    if re.match(r"\{|\[\s*[{\]]", start):
        return read_json(path, options)
    return read_delimited(path, options)
