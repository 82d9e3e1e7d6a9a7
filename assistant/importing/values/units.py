"""The unit that a header or a title gives to bare numbers: `保费（万元）`, `单位：千元`, `Amounts in thousands`."""

import re
import unicodedata
from typing import NamedTuple

from tact.assistant.importing.vocabulary import CURRENCY_SIGNS, currency_codes
from tact.assistant.language.text import HAN, fold

_POWERS = {"亿": 8, "千万": 7, "百万": 6, "十万": 5, "万": 4, "千": 3, "百": 2, "分": -2}
_POWERS |= {"MILLIONS": 6, "MILLION": 6, "THOUSANDS": 3, "THOUSAND": 3, "000S": 3, "000": 3, "K": 3}
_POWERS |= {"CENTS": -2, "PENCE": -2}
_SIGN = "|".join(map(re.escape, sorted(CURRENCY_SIGNS, key=len, reverse=True))) + "|[A-Z]{3}"
_UNIT = re.compile(rf"(?:IN )?({_SIGN})?? ?(?:IN )?['’]?({'|'.join(_POWERS)})? ?(?:OF )?({_SIGN})?(?: ?/ ?\w+)?")
_IN_HEADER = re.compile(r"(?:[(\[/_]|\bIN )(?:单位:? ?)?(?=([^()\[\]]+)[)\]]?$)")
_CLAUSE_END = re.compile(r"[\n,;()\[\]。]|\.(?: |$)| - | (?=[^\x00-\x7f]+:)")
_STATEMENT = re.compile(
    r"(?:^|[ :])(?:(?:金额|货币)?单位|币种|UNITS?:|CURRENCY:|(?:AMOUNTS|PRICES|PREMIUMS|FIGURES|VALUES)(?: ARE)? IN )"
    r"[ :为]*(.+?)(?: (?:[^\x00-\x7f]{2}|20\d\d).*)?$"
)
_SOME_SCALE = re.compile(
    r"(?<![\d百千十一二两三四五六七八九])(?:[十百千]?[万亿]|千)[美港欧]?元|单位[ :为]*[十百千]?[万亿]\b"
    r"|\bIN (?:THOUSANDS|MILLIONS|CENTS|PENCE)\b|(?<!\d)['’]000"
)


class Unit(NamedTuple):
    power: int | None = None  # of ten; None where nothing is said of it
    currency: str | None = None


def header_unit(header: str) -> Unit:
    return next(filter(None, map(_unit, _IN_HEADER.findall(_folded(header)))), Unit())


def stated_unit(text: str) -> Unit | None:
    """The unit that a title gives to every amount. None if it may hold for only some, or if there are several."""
    units: set[Unit] = set()
    for clause in map(str.strip, _CLAUSE_END.split(_folded(text))):
        statement = _STATEMENT.search(clause)
        unit = _unit(statement[1]) if statement else None
        if _SOME_SCALE.search(clause[: statement.start()] if statement and unit else clause):
            unit = _unit(clause)  # alone, as in `Sales (in thousands)`
            if not unit:
                return None
        if unit:
            units.add(unit)
    powers = {unit.power for unit in units} - {None}
    currencies = [unit.currency for unit in units if unit.currency]
    currency = max(currencies, key=len, default=None)  # 人民币 says more than 元
    return Unit(next(iter(powers), None), currency) if len(powers) < 2 else None


def _folded(text: str) -> str:
    simplified = re.sub(f"[{HAN}]+", lambda han: fold(han[0]), unicodedata.normalize("NFKC", text))
    return re.sub(r"[^\S\n]+", " ", simplified).upper().strip()


def _unit(text: str) -> Unit | None:
    if not (match := _UNIT.fullmatch(text.strip())):
        return None
    before, scale, after = match.groups()
    if any(sign not in CURRENCY_SIGNS and sign not in currency_codes() for sign in (before, after) if sign):
        return None
    if scale:
        return Unit(_POWERS[scale], before or after)
    if after and after.endswith("元"):  # 万元's plain form, which overrules a title's scale
        return Unit(0, before or after)
    return Unit(None, before or after) if before or after else None
