"""The two public functions, and the checks on what callers hand them."""

import operator
import reprlib
from collections.abc import Sequence, Sized

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.board import MOVE_SETS, Board, BoolGrid, MoveSet, Square, UserError, check_size, name_of
from game.search import Solution, distances_from, search_board


def solve(
    grid: ArrayLike, source: Sequence[int], destination: Sequence[int], moves: str = "knight"
) -> Solution:
    """Find the fewest moves between two (row, col) squares.

    `grid` holds 0 for open and 1 for a barrier, and is never changed. `moves` is "knight",
    "right", "maze" or "king". The result has `distance` (-1 if unreachable), `path` (None if
    unreachable) and `path_count`. Bad input raises ValueError.
    """
    start = _square("source", source)
    goal = _square("destination", destination)
    board = Board(_barriers(grid), start, goal, _move_set(moves))
    return Solution(search_board(board, keep_order=False), board)


def distances(grid: ArrayLike, source: Sequence[int], moves: str = "knight") -> NDArray[np.int32]:
    """The fewest moves from `source` to every square, and -1 where there is no way."""
    start = _square("source", source)
    board = Board(_barriers(grid), start, start, _move_set(moves))
    return distances_from(board).astype(np.int32)


def _barriers(grid: ArrayLike) -> BoolGrid:
    if isinstance(grid, list | tuple):
        _check_rows(grid)
    cells = np.asarray(grid)
    if cells.ndim != 2:
        raise UserError(f"The grid must be rows of 0 and 1, not {reprlib.repr(grid)}.")
    check_size(*cells.shape)
    holds_numbers = cells.dtype.kind in "biuf"  # bool, int, unsigned or float
    if not holds_numbers:
        cells = np.asarray(grid, dtype=object)  # or else one string would make every cell a string

    barriers: BoolGrid = cells == 1
    if np.count_nonzero(barriers) + np.count_nonzero(cells == 0) != cells.size:
        row, col = np.argwhere(~barriers & (cells != 0))[0]
        found = reprlib.repr(cells.item(row, col))
        raise UserError(f"The grid has {found} at {name_of((row, col))}; only 0 and 1 are allowed.")
    return barriers


def _check_rows(rows: Sequence[object]) -> None:
    """Name a row of the wrong length, which NumPy's own error would not."""
    if not rows or not isinstance(rows[0], Sized):
        return
    width = len(rows[0])
    check_size(len(rows), width)
    for number, row in enumerate(rows):
        if not isinstance(row, Sized) or len(row) != width:
            raise UserError(f"Row {number} of the grid is not {width} squares, as row 0 is.")


def _square(role: str, pair: Sequence[int]) -> Square:
    try:
        if len(pair) == 2:
            return operator.index(pair[0]), operator.index(pair[1])
    except (TypeError, LookupError):
        pass
    raise UserError(f"The {role} must be two integers, (row, col), not {reprlib.repr(pair)}.")


def _move_set(name: str) -> MoveSet:
    if not isinstance(name, str) or name not in MOVE_SETS:
        raise UserError(f"moves must be one of {', '.join(map(repr, MOVE_SETS))}, not {name!r}.")
    return MOVE_SETS[name]
