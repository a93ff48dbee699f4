"""Undo and redo: a list of changes and an index. Only the present board is kept whole."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board import BoolGrid, IntArray
from game.core.open_board import OpenBoard

MOST_CHANGES = 1000
MOST_BYTES = 48 * 2**20


class _Change(NamedTuple):
    """The 64-bit words of barriers that differ. XOR takes either board to the other."""

    before: OpenBoard
    after: OpenBoard
    places: IntArray
    flips: NDArray[np.uint64]


class History:
    def __init__(self, opened: OpenBoard) -> None:
        self.present = opened
        self._changes: list[_Change] = []
        self._applied = 0

    @property
    def can_undo(self) -> bool:
        return self._applied > 0

    @property
    def can_redo(self) -> bool:
        return self._applied < len(self._changes)

    def push(self, opened: OpenBoard) -> None:
        old, new = self.present.board.barriers, opened.board.barriers
        size = max(old.size, new.size)
        flips = _words(old, size) ^ _words(new, size)
        places = np.flatnonzero(flips).astype(np.int32)
        change = _Change(_hollow(self.present), _hollow(opened), places, flips[places])
        self._changes[self._applied :] = [change]
        while len(self._changes) > MOST_CHANGES or self.bytes_kept() > MOST_BYTES:
            del self._changes[0]
        self.present, self._applied = opened, len(self._changes)

    def undo(self) -> None:
        self._applied -= 1
        change = self._changes[self._applied]
        self._restore(change.before, change)

    def redo(self) -> None:
        change = self._changes[self._applied]
        self._applied += 1
        self._restore(change.after, change)

    def bytes_kept(self) -> int:
        return sum(change.places.nbytes + change.flips.nbytes for change in self._changes)

    def _restore(self, hollow: OpenBoard, change: _Change) -> None:
        present, wanted = self.present.board.barriers, hollow.board.barriers
        words = _words(present, max(present.size, wanted.size))
        words[change.places] ^= change.flips
        barriers = np.unpackbits(words.view(np.uint8), count=wanted.size).view(bool)
        self.present = hollow.holding(
            replace(hollow.board, barriers=barriers.reshape(wanted.shape))
        )


def _words(barriers: BoolGrid, size: int) -> NDArray[np.uint64]:
    words = np.zeros(size // 64 + 1, dtype=np.uint64)
    packed = np.packbits(barriers)
    words.view(np.uint8)[: packed.size] = packed
    return words


def _hollow(opened: OpenBoard) -> OpenBoard:
    """The same, with barriers of the right shape that take no memory."""
    return opened.holding(
        replace(opened.board, barriers=np.broadcast_to(False, opened.board.shape))
    )
