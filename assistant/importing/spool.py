"""Frames that wait on disk. The files have no name, so a killed import leaves nobody's data behind."""

import io
import random
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Self

import polars as pl

IN_MEMORY_BYTES = 8 << 20
PIECE_ROWS = 2_000
PIECES_AT_ONCE = 50
RANGE_ROWS = 150_000


class Spool:
    """Gives back the frames appended to it, in order, as often as asked."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES, dir=str(folder))  # noqa: SIM115
        self._places: list[tuple[int, int]] = []
        self.rows = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return map(self._frame, range(len(self._places)))

    def append(self, frame: pl.DataFrame) -> None:
        if len(frame):
            packed = frame.write_ipc_stream(None, compression="lz4", compat_level=pl.CompatLevel.oldest())
            self._places.append((self._file.seek(0, io.SEEK_END), self._file.write(packed.getvalue())))
            self.rows += len(frame)

    def _frame(self, index: int) -> pl.DataFrame:
        start, size = self._places[index]
        self._file.seek(start)
        return pl.read_ipc_stream(self._file.read(size))


class SortedSpool(Spool):
    """An external sort: each frame is stored as sorted pieces, so a range of keys is a few pieces of each."""

    def __init__(self, folder: Path, key: str) -> None:
        super().__init__(folder)
        self._key = key
        self._spans: list[tuple[str, str]] = []
        self._dice = random.Random(0)
        self.samples: list[str] = []  # one key from anywhere in each piece: first keys would bunch together

    def append(self, frame: pl.DataFrame) -> None:
        for piece in frame.sort(self._key, maintain_order=True).iter_slices(PIECE_ROWS):
            super().append(piece)
            keys = piece[self._key]
            self._spans.append((keys[0], keys[-1]))
            self.samples.append(keys[self._dice.randrange(len(keys))])

    def between(self, low: str, high: str | None) -> pl.DataFrame | None:
        """The rows with `low <= key < high`. Those of one key are in the order in which they came."""
        key = pl.col(self._key)
        wanted = key >= low if high is None else (key >= low) & (key < high)
        pieces = [n for n, (first, last) in enumerate(self._spans) if last >= low and (high is None or first < high)]
        # Most of a piece is in other ranges, so they are filtered a few at a time.
        groups = (pieces[start : start + PIECES_AT_ONCE] for start in range(0, len(pieces), PIECES_AT_ONCE))
        frames = [pl.concat(map(self._frame, group)).filter(wanted) for group in groups]
        return pl.concat(frames, rechunk=True) if any(map(len, frames)) else None


def key_ranges(spools: list[SortedSpool]) -> list[tuple[str, str | None]]:
    """Ranges that cover every key, each with about `RANGE_ROWS` rows."""
    step = RANGE_ROWS // PIECE_ROWS
    bounds = ["", *dict.fromkeys(sorted(key for spool in spools for key in spool.samples)[step::step])]
    return [*pairwise(bounds), (bounds[-1], None)]
