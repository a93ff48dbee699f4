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
    """One step of the history. Its boards are without their barriers, which would be too large.

    The barriers are packed 64 to a word, and only the words that differ are kept. XOR with `flips`
    takes either board's words to the other's.
    """

    before: OpenBoard
    after: OpenBoard
    places: IntArray  # of the words that differ
    flips: NDArray[np.uint64]


class History:
    def __init__(self, opened: OpenBoard) -> None:
        self.present = opened
        self._changes: list[_Change] = []
        self._applied = 0  # the changes after these have been undone

    @property
    def can_undo(self) -> bool:
        return self._applied > 0

    @property
    def can_redo(self) -> bool:
        return self._applied < len(self._changes)

    def push(self, opened: OpenBoard) -> None:
        old = self.present.board.barriers
        new = opened.board.barriers
        size = max(old.size, new.size)
        flips = _words(old, size) ^ _words(new, size)
        places = np.flatnonzero(flips).astype(np.int32)
        before = _without_barriers(self.present)
        after = _without_barriers(opened)

        del self._changes[self._applied :]  # what was undone can no longer be redone
        self._changes.append(_Change(before, after, places, flips[places]))
        while len(self._changes) > MOST_CHANGES or self.bytes_kept() > MOST_BYTES:
            del self._changes[0]
        self.present = opened
        self._applied = len(self._changes)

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

    def _restore(self, wanted: OpenBoard, change: _Change) -> None:
        """Give one of the change's boards its barriers back, and make it the present one."""
        present = self.present.board.barriers
        size = wanted.board.barriers.size
        words = _words(present, max(present.size, size))
        words[change.places] ^= change.flips
        flat = np.unpackbits(words.view(np.uint8), count=size).view(bool)
        board = replace(wanted.board, barriers=flat.reshape(wanted.board.shape))
        self.present = wanted.holding(board)


def _words(barriers: BoolGrid, size: int) -> NDArray[np.uint64]:
    """Pack the barriers into enough words for `size` squares."""
    words = np.zeros(size // 64 + 1, dtype=np.uint64)
    packed = np.packbits(barriers)
    words.view(np.uint8)[: packed.size] = packed
    return words


def _without_barriers(opened: OpenBoard) -> OpenBoard:
    nothing = np.broadcast_to(False, opened.board.shape)  # has the shape, but takes no memory
    return opened.holding(replace(opened.board, barriers=nothing))
