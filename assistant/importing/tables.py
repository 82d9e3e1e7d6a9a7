"""The tables of a shop folder: what each column holds, and which stored rows a file's rows replace."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import polars as pl
from sqlalchemy import Table

from tact.assistant.errors import NotFoundError
from tact.assistant.store import shop_tables
from tact.assistant.store.frames import dtype_of

CURRENCY = "currency"  # a column of the files that hold money; the shop stores one currency for them all


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    AMOUNT = auto()  # of money
    PRICE = auto()  # an amount that cannot be negative
    AGE = auto()  # in years
    FLAG = auto()
    AVAILABILITY = auto()  # a flag, or words such as "out of stock"
    DAY = auto()
    TIME = auto()
    END = auto()  # a time; a date alone means the end of that day
    LANGUAGE = auto()
    SOLD_BY = auto()
    SPEAKER = auto()
    POLICY_STATUS = auto()
    TERM = auto()


MONEY = (Kind.AMOUNT, Kind.PRICE)
NUMBERS = (Kind.NUMBER, *MONEY)
INSTANTS = (Kind.TIME, Kind.END)
TIMES = (Kind.DAY, *INSTANTS)


@dataclass(frozen=True)
class Spec:
    """A file's rows replace the stored rows that have the same `key`, and the same `reference` where there is one."""

    table: Table
    key: tuple[str, ...]
    required: tuple[str, ...]
    kinds: dict[str, Kind]  # other columns are text
    reference: str | None = None
    extras: str | None = None  # the JSON column that takes a file's further columns
    inherits: bool = True  # a column that the file lacks keeps its stored value
    defaults: dict[str, str | bool] = field(default_factory=dict)
    refers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # columns that hold ids, and of which tables

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def has_ids(self) -> bool:
        return self.key == ("id",)

    @property
    def has_money(self) -> bool:
        return any(kind in MONEY for kind in self.kinds.values())

    @property
    def ordered(self) -> bool:
        """Whether the order of the rows under one key means something."""
        return self.table.autoincrement_column is not None

    @cached_property
    def schema(self) -> dict[str, pl.DataType]:
        """The stored columns, less those that only number rows."""
        serial = self.table.autoincrement_column
        return {c.name: dtype_of(c.type) for c in self.table.c if c is not serial and c.name != "line"}

    @cached_property
    def columns(self) -> list[str]:
        """The columns of a file, as exported."""
        names = [name for name in self.schema if name != self.extras]
        return [*self.required, *(name for name in names if name not in self.required)]

    @cached_property
    def readable(self) -> list[str]:
        """Those, and the columns that are understood in a file but stored as something else."""
        return [*self.columns, *(name for name in self.kinds if name not in self.schema)]

    @property
    def values(self) -> list[str]:
        return [name for name in self.schema if name not in self.key]


# In the order of import: later tables may look up what earlier ones bring.
_SPECS = (
    Spec(
        shop_tables.products,
        key=("id",),
        required=("id", "name"),
        kinds={
            "sold_by": Kind.SOLD_BY,
            "price": Kind.PRICE,
            "cost": Kind.PRICE,
            "stock": Kind.NUMBER,
            "in_stock": Kind.AVAILABILITY,
            "for_sale": Kind.FLAG,
        },
        defaults={"sold_by": "item", "for_sale": True},
    ),
    Spec(
        shop_tables.insurance,
        key=("id",),
        required=("id", "name"),
        kinds={"min_age": Kind.AGE, "max_age": Kind.AGE, "premium": Kind.PRICE},
        extras="properties",
    ),
    Spec(
        shop_tables.customers,
        key=("id",),
        required=("id",),
        kinds={"birth_date": Kind.DAY, "language": Kind.LANGUAGE, "marketing_consent": Kind.FLAG},
        extras="profile",
    ),
    Spec(
        shop_tables.facts,
        key=("product_id", "topic", "language"),
        required=("product_id", "topic", "text"),
        kinds={"language": Kind.LANGUAGE},
        refers={"product_id": ("products", "insurance")},
    ),
    Spec(
        shop_tables.deals,
        key=("product_id",),
        required=("product_id", "price"),
        kinds={"price": Kind.PRICE, "starts": Kind.TIME, "ends": Kind.END},
        inherits=False,
        refers={"product_id": ("products",)},
    ),
    Spec(
        shop_tables.purchases,
        key=("customer_id", "time", "product_id"),
        required=("customer_id", "product_id", "time"),
        kinds={"time": Kind.TIME, "quantity": Kind.NUMBER, "amount": Kind.AMOUNT},
        reference="order_id",
        refers={"customer_id": ("customers",), "product_id": ("products",)},
    ),
    Spec(
        shop_tables.policies,
        key=("customer_id", "insurance_id", "starts"),
        required=("customer_id", "insurance_id", "starts"),
        kinds={
            "starts": Kind.TIME,
            "ends": Kind.END,
            "premium": Kind.PRICE,
            "status": Kind.POLICY_STATUS,
            "term": Kind.TERM,
        },
        reference="policy_id",
        refers={"customer_id": ("customers",), "insurance_id": ("insurance",)},
    ),
    Spec(
        shop_tables.transcripts,
        key=("conversation_id",),
        required=("conversation_id", "customer_id", "time", "speaker", "text"),
        kinds={"time": Kind.TIME, "speaker": Kind.SPEAKER},
        refers={"customer_id": ("customers",)},
    ),
    Spec(
        shop_tables.questions,
        key=("customer_id", "time", "product_id", "question"),
        required=("customer_id", "product_id", "time", "question"),
        kinds={"time": Kind.TIME},
        refers={"customer_id": ("customers",), "product_id": ("products",)},
    ),
)
SPECS = {spec.name: spec for spec in _SPECS}


def spec_of(table: str) -> Spec:
    if table not in SPECS:
        raise NotFoundError(f"There is no table {table!r}. A shop has {', '.join(SPECS)}.")
    return SPECS[table]
