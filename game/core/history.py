"""Undo and redo: a list of changes and an index. Only the present board is kept whole."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board import Board, IntArray
from game.core.open_board import OpenBoard

MAX_CHANGES = 1000
MAX_BYTES = 48 * 2**20
BYTES_PER_WORD = 8


class _Change(NamedTuple):
    """One step of the history. To save memory, its two boards hold no barriers and no mud.

    The squares are packed into 64-bit words, and only the words that differ are kept. XOR with
    `flips` turns either board's words into the other's.
    """

    before: OpenBoard
    after: OpenBoard
    indices: IntArray  # of the words that differ
    flips: NDArray[np.uint64]
    word_count: int


class History:
    """The boards that Undo and Redo go through. A change keeps the 64-bit words that differ."""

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
        """Make `opened` the present board, and record how it differs from the last one."""
        old_bytes = _packed(self.present.board)
        new_bytes = _packed(opened.board)
        word_count = math.ceil(max(old_bytes.size, new_bytes.size) / BYTES_PER_WORD)
        # XOR gives a 1 for each bit that differs, so an unchanged word gives 0.
        flips = _as_words(old_bytes, word_count) ^ _as_words(new_bytes, word_count)
        changed = np.flatnonzero(flips).astype(np.int32)
        change = _Change(
            before=_without_squares(self.present),
            after=_without_squares(opened),
            indices=changed,
            flips=flips[changed],
            word_count=word_count,
        )

        del self._changes[self._applied :]  # what was undone can no longer be redone
        self._changes.append(change)
        while len(self._changes) > MAX_CHANGES or self.bytes_kept() > MAX_BYTES:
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
        return sum(change.indices.nbytes + change.flips.nbytes for change in self._changes)

    def _restore(self, wanted: OpenBoard, change: _Change) -> None:
        """Give one of the change's boards its squares back, and make it the present one."""
        words = _as_words(_packed(self.present.board), change.word_count)
        words[change.indices] ^= change.flips
        self.present = wanted.holding(_unpacked(words.view(np.uint8), wanted.board))


def _packed(board: Board) -> NDArray[np.uint8]:
    """Return a bit for each barrier and then, if there is mud, a byte for each square's cost."""
    barrier_bytes = np.packbits(board.barriers)
    if board.costs is None:
        return barrier_bytes
    return np.append(barrier_bytes, board.costs - 1)  # a plain square is 0, like the padding


def _unpacked(data: NDArray[np.uint8], board: Board) -> Board:
    """Return `board` with the barriers and the costs that `_packed` turned into `data`."""
    size = board.square_count
    barriers = np.unpackbits(data, count=size).view(bool).reshape(board.shape)
    cost_bytes = data[math.ceil(size / 8) :][:size]
    costs = cost_bytes.reshape(board.shape) + 1 if cost_bytes.any() else None
    return replace(board, barriers=barriers, costs=costs)


def _as_words(data: NDArray[np.uint8], word_count: int) -> NDArray[np.uint64]:
    """Return the bytes as `word_count` 64-bit words, padded with zeros."""
    words = np.zeros(word_count, dtype=np.uint64)
    words.view(np.uint8)[: data.size] = data
    return words


def _without_squares(opened: OpenBoard) -> OpenBoard:
    nothing = np.broadcast_to(False, opened.board.shape)  # has the shape, but takes no memory
    return opened.holding(replace(opened.board, barriers=nothing, costs=None))
