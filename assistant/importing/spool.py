"""Frames that wait on disk. The files have no name, so a killed import leaves nobody's data behind."""

import io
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
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES, dir=folder)  # noqa: SIM115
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
        self.spans: list[tuple[str, str]] = []

    def append(self, frame: pl.DataFrame) -> None:
        for piece in frame.sort(self._key, maintain_order=True).iter_slices(PIECE_ROWS):
            super().append(piece)
            self.spans.append((piece[self._key][0], piece[self._key][-1]))

    def between(self, low: str, high: str | None) -> pl.DataFrame | None:
        """The rows with `low <= key < high`. Those of one key are in the order in which they came."""
        key = pl.col(self._key)
        wanted = key >= low if high is None else (key >= low) & (key < high)
        pieces = [n for n, (first, last) in enumerate(self.spans) if last >= low and (high is None or first < high)]
        # Most of a piece is in other ranges, so they are filtered a few at a time.
        groups = (pieces[start : start + PIECES_AT_ONCE] for start in range(0, len(pieces), PIECES_AT_ONCE))
        frames = [pl.concat(map(self._frame, group)).filter(wanted) for group in groups]
        return pl.concat(frames, rechunk=True) if any(map(len, frames)) else None


def key_ranges(spools: list[SortedSpool]) -> list[tuple[str, str | None]]:
    """Ranges that cover every key, each with about `RANGE_ROWS` rows."""
    starts = sorted(first for spool in spools for first, _ in spool.spans)[:: max(RANGE_ROWS // PIECE_ROWS, 1)]
    bounds = list(dict.fromkeys(starts))
    return [*pairwise(bounds), *((last, None) for last in bounds[-1:])]
