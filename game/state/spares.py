"""Memory for the boards of a drag, claimed ahead of time and used over and over.

Memory is slow the first time that it is written to: on a virtual machine, a copy of the largest
board can take several frames. A drag makes a copy on every frame.
"""

import weakref

import numpy as np

from game.board import BoolGrid
from game.search.work import Work, fill
from game.state.task import Task

STOCK = 4  # the board before the stroke, the one on show, the next, and the one being saved


class Spares:
    def __init__(self, squares: int) -> None:
        self.squares = squares
        self._free: list[BoolGrid] = []
        self.stocking = Task(_stock(self._free, squares))

    def copy_of(self, grid: BoolGrid) -> BoolGrid:
        """Its memory comes back once the copy, and every view of the copy, is gone."""
        memory = self._free.pop() if self._free else np.empty(self.squares, dtype=bool)
        # Borrowed through a buffer, or views would keep `memory` alive and let `lent` go.
        lent = np.frombuffer(memory.data, dtype=bool)
        weakref.finalize(lent, self._free.append, memory)
        copy = lent.reshape(grid.shape)
        copy[:] = grid
        return copy


def _stock(free: list[BoolGrid], squares: int) -> Work[None]:
    for _ in range(STOCK):
        memory = np.empty(squares, dtype=bool)
        yield from fill(memory, False)
        free.append(memory)
