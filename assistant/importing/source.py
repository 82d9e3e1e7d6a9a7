"""One file's rows for one table, whatever format they came in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import polars as pl

from tact.assistant.importing.sheet import SKIP
from tact.assistant.importing.tables import Spec

VOID = "_void"  # true for a row that removes the stored rows under its key, and stores nothing


@dataclass(frozen=True)
class Source:
    name: str
    spec: Spec
    batches: Callable[[], Iterable[pl.DataFrame]]  # typed, with `ROW` and `SKIP`; read once the earlier tables are
    by_reference: bool = False  # each order or policy named is whole, and replaces the stored one
    complete: bool = False  # what it does not list is withdrawn
    often_complete: bool = False  # an export of some products or of all: what it does not list is pointed out
    proposed: str = ""  # the --map options under which more of its columns would be read


def skip_where(condition: pl.Expr, reason: str) -> pl.Expr:
    """Gives the rows that meet the condition a reason to be skipped, unless they have one."""
    return pl.coalesce(SKIP, pl.when(condition).then(pl.lit(reason))).alias(SKIP)
