"""Files whose values are named: JSON, XML feeds and Parquet."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl
from defusedxml import DefusedXmlException, ElementTree

from tact.assistant.errors import TactError, TooLargeError
from tact.assistant.importing.files.text import open_text, read_document, read_lines, require_size
from tact.assistant.importing.options import MAX_DOCUMENT_BYTES, MAX_ROW_CHARACTERS, MAX_ROWS, Options
from tact.assistant.importing.sheet import BATCH_CELLS, LACKS, ROW, Sheet, name_columns

GOOGLE = "{http://base.google.com/ns/1.0}"
MAX_XML_DEPTH = 32
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)  # so that the id 1e5 stays 1e5
_NOT_SPACE = re.compile(r"\S")

Records = Iterable[tuple[int, dict[str, Any]]]


def read_json(path: Path, options: Options) -> Sheet:
    return _sheet_of_records(path, lambda: _json_records(path, options), partial_records=True)


def read_xml(path: Path) -> Sheet:
    require_size(path.name, path.stat().st_size, MAX_DOCUMENT_BYTES)
    try:
        items = list(enumerate(_feed_items(path), 1))
    except DefusedXmlException as error:
        raise TactError(f"{path.name} is refused: it has a DTD, whose entities can expand without limit.") from error
    except (ValueError, LookupError) as error:
        raise TactError(f"{path.name} names an encoding that cannot be read ({error}). Save it as UTF-8.") from error
    except ElementTree.ParseError as error:
        raise TactError(f"{path.name} is not valid XML: {error}.") from error
    if not items:
        raise TactError(
            f"{path.name} is XML, but not a product feed: it has no <item> or <entry>. Save a spreadsheet as .xlsx."
        )
    return _sheet_of_records(path, lambda: items, partial_records=False)


def read_parquet(path: Path) -> Sheet:
    try:
        return sheet_of_frame(path.name, path.stem, pl.scan_parquet(path, glob=False))
    except pl.exceptions.PolarsError as error:
        raise TactError(f"{path.name} cannot be read as Parquet: {str(error).splitlines()[0]}") from error


def sheet_of_frame(name: str, title: str, frame: pl.LazyFrame) -> Sheet:
    columns = name_columns(name, frame.collect_schema().names())
    count = frame.select(pl.len()).collect().item()
    if count > MAX_ROWS:
        raise TooLargeError(f"{name} has more than {MAX_ROWS:,} rows, which is the limit.")

    def batches(_: Collection[str]) -> Iterator[pl.DataFrame]:
        size = BATCH_CELLS // max(len(columns), 1)
        for start in range(0, count, size):
            try:
                batch = frame.slice(start, size).collect()
            except pl.exceptions.PolarsError as error:
                raise TactError(f"{name} is damaged near row {start + 1}: {str(error).splitlines()[0]}") from error
            batch.columns = list(columns)
            yield batch.with_columns((pl.int_range(pl.len()) + start + 1).alias(ROW))

    return Sheet(name, title, columns, batches, count)


def _sheet_of_records(path: Path, records: Callable[[], Records], partial_records: bool) -> Sheet:
    """With `partial_records`, a key that a record lacks keeps its stored value. Otherwise it is a blank."""
    mentions: Counter[str] = Counter()
    count = 0
    for _, record in records():
        mentions.update(record.keys())
        count += 1
    columns = name_columns(path.name, list(mentions))
    keys = dict(zip(columns, mentions, strict=True))

    def batches(wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        stream = iter(records())
        while batch := list(islice(stream, BATCH_CELLS // max(len(columns), 1))):
            series = [pl.Series(ROW, [number for number, _ in batch])]
            for column in wanted:
                key = keys[column]
                try:
                    series.append(pl.Series(column, [_text(record.get(key)) for _, record in batch], pl.String))
                except UnicodeError as error:
                    raise TactError(f"{path.name} holds broken text under {key!r}.") from error
                if partial_records and mentions[key] < count:
                    series.append(pl.Series(LACKS + column, [key not in record for _, record in batch]))
            yield pl.DataFrame(series)

    return Sheet(path.name, path.stem, columns, batches, count)


def _text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "|".join(value)
    return json.dumps(value, ensure_ascii=False)


def _json_records(path: Path, options: Options) -> Records:
    for number, value in _json_values(path, options):
        if not isinstance(value, dict):
            raise TactError(f"{path.name}, row {number}: each record must be a JSON object.")
        yield number, value


def _json_values(path: Path, options: Options) -> Iterator[tuple[int, Any]]:
    with open_text(path, options) as file:
        first, second = file.readline(MAX_ROW_CHARACTERS).strip(), file.readline(MAX_ROW_CHARACTERS)
    number = 0
    try:
        if first.startswith("{") and first.endswith("}") and second.strip():
            for number, line in enumerate(read_lines(path, options), 1):
                if line.strip():
                    yield number, _DECODER.decode(line)
        else:
            yield from enumerate(_document_values(read_document(path, options)), 1)
    except json.JSONDecodeError as error:
        raise TactError(f"{path.name}, line {number or error.lineno}: not valid JSON ({error.msg}).") from error
    except RecursionError as error:
        raise TooLargeError(f"{path.name} is nested too deeply.") from error


def _document_values(text: str) -> Iterator[Any]:
    """The records of an array, of an object that wraps one, or of objects that follow one another."""
    position = 0
    while start := _NOT_SPACE.search(text, position):
        value, position = _DECODER.raw_decode(text, start.start())
        if isinstance(value, dict) and "id" not in value:
            value = next((v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)), value)
        yield from value if isinstance(value, list) else [value]


def _feed_items(path: Path) -> Iterator[dict[str, str]]:
    """Each RSS item's or Atom entry's own fields. Deeper ones, such as the price of shipping, are not the item's."""
    depth = 0
    for event, element in ElementTree.iterparse(path, events=("start", "end"), forbid_dtd=True):
        depth += 1 if event == "start" else -1
        if depth > MAX_XML_DEPTH:
            raise TooLargeError(f"{path.name} is nested too deeply.")
        if event == "end" and depth <= 2 and _local_name(element) in ("item", "entry"):
            item: dict[str, str] = {}
            for field in sorted(element, key=lambda child: not child.tag.startswith(GOOGLE)):
                name = _local_name(field)
                item[name] = item.get(name) or "".join(field.itertext()).strip()
            yield item
            element.clear()


def _local_name(element: Any) -> str:
    return element.tag.rpartition("}")[2]
