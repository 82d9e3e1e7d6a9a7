"""Text files, and the limits on a file's size."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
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
        encoding = codecs.lookup(options.encoding).name
        with path.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding) as file:
            yield file
    except UnicodeError as error:
        raise TactError(
            f"{path.name} is not {options.encoding.upper()} text. Name its encoding, as in --encoding gb18030"
            " (Chinese), --encoding cp1252 (Western Europe) or --encoding utf-16."
        ) from error
    except LookupError as error:
        raise TactError(f"There is no text encoding called {options.encoding!r}.") from error


def own_encoding(path: Path, options: Options) -> Options:
    """An encoding is named for all the files of an import, and would garble those of them that are UTF-8."""
    if options.encoding == Options.encoding:
        return options
    with open_text(path, options) as file:
        western = file.encoding.startswith(("cp125", "iso8859", "mac"))
    # Two bytes of GB18030 are often valid UTF-8 by chance, but three are not.
    telling, found = re.compile(r"[^\x00-\x7f]" if western else r"[\u0800-\uffff]"), False
    try:
        with path.open(encoding="utf-8") as file:
            while text := file.read(MEGABYTE):
                found = found or bool(telling.search(text))
    except UnicodeError:
        return options
    return replace(options, encoding=Options.encoding) if found else options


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
