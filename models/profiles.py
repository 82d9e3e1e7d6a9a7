"""Customers' profiles, which arrive as text by field, as the numbers that a model reads."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, pstdev
from typing import TYPE_CHECKING, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

if TYPE_CHECKING:
    import polars as pl

MIN_SHARING = 5  # a rarer value teaches nothing, and storing it could name a person
MAX_DEVIATIONS = 3.0
INDICATOR = 2.0  # so that an evenly split category varies as much as a quantity does
PROTECTED = re.compile(r"(?<![a-z])(race|ethnic|religio|ideolog|politic)|种族|民族|宗教|政治", re.IGNORECASE)


def profiles_by(key: str, frame: "pl.DataFrame | None") -> dict[str, dict[str, str]]:
    """Each row's other columns as a profile, without the blank ones."""
    if frame is None:
        return {}
    rows = frame.cast(dict.fromkeys(frame.columns, str)).iter_rows(named=True)
    return {row[key]: {field: text for field, text in row.items() if text and field != key} for row in rows}


def number_in(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if abs(number) < 1e30 else None


class Quantity(Struct, frozen=True, tag=True):
    feature: int
    mean: float
    deviation: float

    def read(self, text: str) -> tuple[int, float]:
        number = number_in(text)
        if number is None:
            return 0, 0.0
        return self.feature, min(max((number - self.mean) / self.deviation, -MAX_DEVIATIONS), MAX_DEVIATIONS)


class Category(Struct, frozen=True, tag=True):
    features: dict[str, int]

    def read(self, text: str) -> tuple[int, float]:
        return (self.features[text], INDICATOR) if text in self.features else (0, 0.0)


class ProfileReader(Struct, frozen=True):
    """Gives each field a feature and a value. A field that is blank, or new, has feature 0 and value 0."""

    fields: dict[str, Quantity | Category]
    size: int

    @classmethod
    def fit(cls, profiles: Iterable[Mapping[str, str]], categories: Sequence[str] = ()) -> Self:
        """A field of numbers is a quantity, unless `categories` names it. Protected traits are never read."""
        texts: defaultdict[str, list[str]] = defaultdict(list)
        for profile in profiles:
            for name, text in profile.items():
                texts[name].append(text)
        fields: dict[str, Quantity | Category] = {}
        size = 1
        for name, seen in sorted(texts.items()):
            if PROTECTED.search(name) or len(seen) < MIN_SHARING or len(set(seen)) == 1:
                continue
            numbers = [number for number in map(number_in, seen) if number is not None]
            if name not in categories and len(numbers) >= math.ceil(0.9 * len(seen)):
                fields[name] = Quantity(size, fmean(numbers), pstdev(numbers) or 1.0)
                size += 1
            elif common := sorted(text for text, count in Counter(seen).items() if count >= MIN_SHARING):
                fields[name] = Category({text: size + i for i, text in enumerate(common)})
                size += len(common)
        return cls(fields, size)

    def read(self, profiles: Sequence[Mapping[str, str]]) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Features and values, each [profiles, fields]."""
        pairs = [field.read(profile.get(name, "")) for profile in profiles for name, field in self.fields.items()]
        table = np.array(pairs).reshape(len(profiles), len(self.fields), 2)
        return table[..., 0].astype(np.int64), table[..., 1].astype(np.float32)
