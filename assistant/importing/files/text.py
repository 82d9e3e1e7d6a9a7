"""Text files, and the limits on a file's size."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tact.assistant.errors import TactError, TooLargeError
from tact.assistant.importing.options import MAX_DOCUMENT_BYTES, MAX_ROW_CHARACTERS, MEGABYTE, Options


def require_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise TooLargeError(f"{name} is too large: the limit is {limit // MEGABYTE:,} MB. Split it into smaller files.")


@contextmanager
def open_text(path: Path, options: Options) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig" if options.encoding == "utf-8" else options.encoding) as file:
            yield file
    except UnicodeError as error:
        raise TactError(
            f"{path.name} is not {options.encoding.upper()} text. Save it as UTF-8, or import it by itself with"
            " --encoding gb18030 (Chinese), --encoding cp1252 (Western Europe) or --encoding utf-16."
        ) from error
    except LookupError as error:
        raise TactError(f"There is no text encoding called {options.encoding!r}.") from error


def read_lines(path: Path, options: Options) -> Iterator[str]:
    with open_text(path, options) as file:
        while line := file.readline(MAX_ROW_CHARACTERS):
            if len(line) == MAX_ROW_CHARACTERS:
                raise TooLargeError(f"{path.name} has a line past the limit of {MAX_ROW_CHARACTERS:,} characters.")
            yield line


def read_document(path: Path, options: Options) -> str:
    require_size(path.name, path.stat().st_size, MAX_DOCUMENT_BYTES)
    with open_text(path, options) as file:
        return file.read()
