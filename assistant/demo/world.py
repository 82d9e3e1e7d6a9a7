"""The written part of the demo shop, from data/demo/: its catalogue, and what shapes its customers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import msgspec
import polars as pl

from tact.assistant.paths import DATA

FOLDER = DATA / "demo"
CATALOGUE_TABLES = ("products", "facts", "deals", "insurance")


class Lifestyle(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ages: tuple[int, int]
    insurance: list[str]
    likes: list[str]
    own: list[str] = []


class Habits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    regions: list[str]
    staples: list[str]
    lifestyles: dict[str, Lifestyle]
    pairs: dict[str, str]


class Talk(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    buying: list[str]
    curious: list[str]
    agent: list[str]
    worried: list[str]
    idle: list[str]
    life: dict[str, list[str]]


@dataclass(frozen=True)
class World:
    catalogue: dict[str, pl.DataFrame]  # every column is text, as in a shop's files
    habits: Habits
    talk: dict[str, Talk]  # by language

    @property
    def products(self) -> pl.DataFrame:
        return self.catalogue["products"]

    @property
    def insurance(self) -> pl.DataFrame:
        return self.catalogue["insurance"]

    def columns(self, product_ids: Iterable[str]) -> list[int]:
        """Where these products are in `products`, and so in every array over products."""
        return [self._columns[product_id] for product_id in product_ids]

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {product_id: column for column, product_id in enumerate(self.products["id"])}


@cache
def load_world() -> World:
    return World(
        {name: pl.read_csv(FOLDER / f"{name}.csv", infer_schema=False) for name in CATALOGUE_TABLES},
        msgspec.yaml.decode((FOLDER / "habits.yml").read_bytes(), type=Habits),
        msgspec.yaml.decode((FOLDER / "talk.yml").read_bytes(), type=dict[str, Talk]),
    )
