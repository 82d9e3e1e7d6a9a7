"""The boundary between a shop's text ids and a network's row numbers."""

import hashlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import polars as pl

UNKNOWN = 0

Rows = NDArray[np.int64]


def stable_hash(id_: str) -> int:
    """The same in every process and release, which neither Python's nor Polars' hash is."""
    return int.from_bytes(hashlib.blake2b(id_.encode(), digest_size=8).digest())


class IdMap:
    """Numbers ids from 1, in sorted order, and never changes. Row 0 stands for every other id, and for padding."""

    __slots__ = ("_ids", "_rows")

    def __init__(self, ids: Iterable[str | None]) -> None:
        self._ids = tuple(sorted({id_ for id_ in ids if id_ is not None}))
        self._rows: dict[str | None, int] = {id_: row for row, id_ in enumerate(self._ids, start=1)}

    @property
    def ids(self) -> tuple[str, ...]:
        """Save these; `IdMap(ids)` gives the same map again."""
        return self._ids

    @property
    def size(self) -> int:
        """The rows that a table indexed by this map needs, the unknown row included."""
        return len(self._ids) + 1

    def __contains__(self, id_: str | None) -> bool:
        return id_ in self._rows

    def row(self, id_: str | None) -> int:
        return self._rows.get(id_, UNKNOWN)

    def rows(self, ids: Iterable[str | None]) -> Rows:
        find = self._rows.get
        return np.array([find(id_, UNKNOWN) for id_ in ids], dtype=np.int64)

    def column(self, ids: "pl.Series") -> Rows:
        """`rows` for a column of millions."""
        rows = ids.cast(str).replace_strict(self._ids, range(1, self.size), default=UNKNOWN).cast(int)
        return rows.to_numpy(writable=True)

    def id(self, row: int) -> str:
        if row <= UNKNOWN:
            raise IndexError(f"row {row} has no id")
        return self._ids[row - 1]
