"""A number for every square, in one flat array."""

import numpy as np

from game.board import IntArray, MoveSet, Square
from game.search.work import Work, fill

UNREACHED = -1
BORDER = 2  # as far as a knight can overshoot the board


class DistanceGrid:
    """Distances from the source, with a border round the board.

    A square is one index and a move is one offset to add to it. The border absorbs
    every move that leaves the board, so no search needs a bounds check.
    """

    def __init__(self, shape: tuple[int, int], moves: MoveSet) -> None:
        rows, cols = shape
        self.stride = cols + 2 * BORDER
        self.offsets = [down * self.stride + over for down, over in moves.steps]
        self.flat = np.empty((rows + 2 * BORDER) * self.stride, dtype=np.int32)
        self.distances: IntArray = self.without_border(self.flat)

    def clear(self) -> Work[None]:
        """Run this first."""
        return fill(self.flat, UNREACHED)

    def without_border(self, flat: np.ndarray) -> np.ndarray:
        """A rows x cols view of any array that is laid out like this one."""
        return flat.reshape(-1, self.stride)[BORDER:-BORDER, BORDER:-BORDER]

    def index(self, square: Square) -> int:
        return (square[0] + BORDER) * self.stride + square[1] + BORDER

    def square(self, index: int) -> Square:
        row, col = divmod(index, self.stride)
        return row - BORDER, col - BORDER

    def squares(self, indices: IntArray) -> IntArray:
        """One (row, col) pair for each index."""
        pairs: IntArray = (np.array(np.divmod(indices, self.stride)) - BORDER).T
        return pairs
