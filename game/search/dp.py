"""The DP for right-only moves: a cell is 1 more than the least of its four predecessors."""

import numpy as np

from game.board import Board
from game.methods import ROWS
from game.search.layers import UNREACHED, DistanceGrid
from game.search.work import Work


class Table(DistanceGrid):
    """In the DP's table, UNREACHED stands for infinity."""

    def __init__(self, board: Board, axis: int) -> None:
        super().__init__(board.shape, board.moves)
        self.board, self.axis = board, axis
        self._all_offsets = self.offsets
        # Only a predecessor in an earlier line is filled in time, so paths use no others.
        in_time = [step[axis] > 0 for step in board.moves.steps]
        self.offsets = [offset for offset, ok in zip(self.offsets, in_time, strict=True) if ok]

    def fill(self) -> Work[None]:
        """No move stays within a row or a column, so a whole line can be filled at once."""
        board, count = self.board, self.board.shape[self.axis]
        along, across = (1, self.stride) if self.axis == ROWS else (self.stride, 1)
        first_line = self.index((0, 0)) + along * np.arange(board.shape[1 - self.axis])
        yield from self.clear()
        self.distances[board.source] = 0
        for line in range(count):
            cells = first_line + line * across
            cells = cells[~board.barriers.take(line, axis=self.axis)]
            cells = cells[self.flat[cells] == UNREACHED]
            # Read as unsigned, -1 is the largest number there is: just the infinity we need.
            before = self.flat[np.subtract.outer(cells, self._all_offsets)]
            least = before.view(np.uint32).min(axis=1).view(np.int32)
            self.flat[cells] = np.where(least == UNREACHED, UNREACHED, least + 1)
            yield line / count
