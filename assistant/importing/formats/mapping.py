"""Decides which table a sheet holds, and proposes a mapping where its headers are not Tact's."""

import re
import shlex
from difflib import get_close_matches

from tact.assistant.errors import TactError
from tact.assistant.importing.options import Options
from tact.assistant.importing.sheet import Sheet
from tact.assistant.importing.tables import SPECS, Spec, spec_of
from tact.assistant.importing.values.units import Unit, header_unit
from tact.assistant.importing.vocabulary import column_name, other_headers, squash

NAME_WEIGHT = 2.5  # being called `customers` counts for as much as this many headers, which settles `id,name`
GUESS_WEIGHT = 0.75  # of a header that would need a mapping
KEY_WEIGHT = 0.25  # of each key column, once no required one is missing
_BRACKETED = re.compile(r"\s*[(（][^)）]*[)）]$")
_SHELL_SAFE = re.compile(r"[\w=.-]+")  # `shlex.quote` would quote Chinese too


class UnknownSheetError(TactError):
    """The headers are those of no table."""


def choose_table(sheet: Sheet, options: Options) -> tuple[Spec, dict[str, str]]:
    """The table, and the sheet's column for each of the table's that it has."""
    mapped = _mapped(sheet, options)
    table = sheet.table or options.table
    specs = [spec_of(table)] if table else list(SPECS.values())
    specs = [spec for spec in specs if spec.extras or set(mapped) <= set(spec.readable)]
    if not specs:
        raise TactError(f"No table{f' called {table}' if table else ''} has the columns {', '.join(mapped)}.")

    weights = {spec.name: _weight(sheet, spec, mapped) for spec in specs}
    best, *others = sorted(specs, key=lambda spec: weights[spec.name], reverse=True)
    found = _found(sheet, best, mapped)
    if missing := _missing(best, found):
        raise UnknownSheetError(_explain(sheet, best, found, missing, certain=bool(table)))
    if rivals := [spec.name for spec in others if weights[spec.name] == weights[best.name]]:
        names = " or ".join([best.name, *rivals])
        raise UnknownSheetError(f"{sheet.name} could hold {names}. Say which, as in --table {best.name}.")
    if not table and sheet.find("turn_id"):
        raise UnknownSheetError(f"{sheet.name} is a log that Tact wrote, and not one of a shop's tables.")
    for name, column in found.items():
        if sum(squash(header) == squash(sheet.headers[column]) for header in sheet.headers.values()) > 1:
            raise TactError(f"{sheet.name} has two columns for {name}. Remove one.")
    return best, found


def proposal(sheet: Sheet, spec: Spec, found: dict[str, str]) -> dict[str, str]:
    """The unused headers that probably stand for the columns not yet found."""
    unused = {_without_unit(header): header for c, header in sheet.headers.items() if c not in found.values()}
    proposed = {}
    for name in spec.readable:
        keys = [key for key in map(squash, (name, *other_headers(spec.name, name))) if key in unused]
        if keys and name not in found:
            proposed[name] = unused.pop(keys[0])
    return proposed


def as_options(mapping: dict[str, str]) -> str:
    pairs = (f"{name}={' '.join(header.split())}" for name, header in mapping.items())
    return " ".join(f"--map {pair if _SHELL_SAFE.fullmatch(pair) else shlex.quote(pair)}" for pair in pairs)


def _without_unit(header: str) -> str:
    return squash(_BRACKETED.sub("", header))


def _weight(sheet: Sheet, spec: Spec, mapped: dict[str, str]) -> float:
    """How well the sheet fits a table, in headers."""
    found = _found(sheet, spec, mapped)
    return (
        len(found)
        + GUESS_WEIGHT * len(proposal(sheet, spec, found))
        + (0 if _missing(spec, found) else KEY_WEIGHT * len(spec.key))
        + (NAME_WEIGHT if column_name(sheet.title) == spec.name else 0)
    )


def _mapped(sheet: Sheet, options: Options) -> dict[str, str]:
    mapped = {}
    known = {name for spec in SPECS.values() for name in spec.readable}
    for name, header in options.mapping.items():
        # Customers and insurance take further columns, which is what a mistyped one would become.
        if column_name(name) not in known and (meant := get_close_matches(column_name(name), known, cutoff=0.8)):
            raise TactError(f"No table has a column {name}. Did you mean {meant[0]}?")
        if (column := sheet.find(header)) is None:
            raise UnknownSheetError(f"{sheet.name} has no column {header!r}. It has {_headers(sheet)}.")
        mapped[column_name(name)] = column
    return mapped


def _found(sheet: Sheet, spec: Spec, mapped: dict[str, str]) -> dict[str, str]:
    priced = {_without_unit(header): c for c, header in sheet.headers.items() if header_unit(header) != Unit()}
    own = {name: sheet.find(name) or priced.get(squash(name)) for name in spec.readable}
    found = {name: column for name, column in own.items() if column and column not in mapped.values()}
    return found | {name: column for name, column in mapped.items() if name in own}


def _missing(spec: Spec, found: dict[str, str]) -> list[str]:
    """A table with ids can be updated by id alone."""
    return [name for name in (spec.key if spec.has_ids else spec.required) if name not in found]


def _explain(sheet: Sheet, spec: Spec, found: dict[str, str], missing: list[str], certain: bool) -> str:
    proposed = proposal(sheet, spec, found)
    if not (certain or found or proposed or column_name(sheet.title) == spec.name):
        return (
            f"{sheet.name} has headers that Tact does not know ({_headers(sheet)}). Name its table and map its"
            " columns, as in --table products --map id=HEADER --map name=HEADER."
        )
    renamed = {name: sheet.headers[column] for name, column in found.items() if squash(column) != squash(name)}
    mapping = renamed | proposed
    for name in missing:
        free = [text for c, text in sheet.headers.items() if c not in found.values() and text not in mapping.values()]
        mapping.setdefault(name, _nearest(free, other_headers(spec.name, name)) or "HEADER")
    return (
        f"{sheet.name} looks like {spec.name}, but has no column {', '.join(missing)} (it has {_headers(sheet)})."
        f" Check this mapping and add it: {'' if certain else f'--table {spec.name} '}{as_options(mapping)}"
    )


def _nearest(headers: list[str], words: list[str]) -> str | None:
    """The first header that holds the likeliest word, as `Vendor SKU` holds `sku`."""
    return next((header for word in words for header in headers if squash(word) in squash(header)), None)


def _headers(sheet: Sheet) -> str:
    shown = [repr(header[:30])[1:-1] for header in sheet.headers.values() if header]
    return ", ".join(shown[:15]) + (" and more" if len(shown) > 15 else "") or "none"
