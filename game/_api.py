"""The two public functions, and the checks on what callers hand them."""

import operator
import reprlib
from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.board import (
    MAX_COST,
    MOVE_SETS,
    Board,
    BoolGrid,
    MoveSet,
    Square,
    UserError,
    check_size,
    name_of,
)
from game.search import Solution, distances_from, search_board


def solve(
    grid: ArrayLike,
    source: Sequence[int],
    destination: Sequence[int],
    moves: str = "knight",
    costs: ArrayLike | None = None,
) -> Solution:
    """Find a shortest path between two (row, col) squares, or with `costs` a cheapest path.

    `grid` holds 0 for an open square and 1 for a barrier, and is never changed. `moves` is
    "knight", "right", "maze" or "king". `costs` has the grid's shape, and holds whole numbers
    from 1 to 9. A move costs the number on the square that it leaves.

    The result has `path`, its `distance` in moves, its `cost`, and `path_count`. With no path,
    `path` is None and both numbers are -1. Bad input raises ValueError, and so does reading
    `path_count` if any open square costs more than 1.
    """
    source = _square("source", source)
    destination = _square("destination", destination)
    board = Board(_barriers(grid), source, destination, _move_set(moves), _costs(costs))
    # Keeping the queue in textbook order is slower. It matters only with costs above 1 (mud),
    # where it decides which of the cheapest paths is found.
    search = search_board(board, keep_order=board.has_mud)
    return Solution(search, board)


def distances(
    grid: ArrayLike, source: Sequence[int], moves: str = "knight", costs: ArrayLike | None = None
) -> NDArray[np.int32]:
    """Return the fewest moves from `source` to every square, or with `costs` the least costs.

    A square with no path to it gets -1. The arguments are those of `solve`.
    """
    start = _square("source", source)
    board = Board(_barriers(grid), start, start, _move_set(moves), _costs(costs))
    return distances_from(board).astype(np.int32)


def _barriers(grid: ArrayLike) -> BoolGrid:
    """Return an array that is True where the grid has a 1. Refuse anything but rows of 0 and 1."""
    if isinstance(grid, list | tuple):
        _check_rows(grid, "the grid")
    cells = np.asarray(grid)
    if cells.ndim != 2:
        raise UserError(f"The grid must be rows of 0 and 1, not {reprlib.repr(grid)}.")
    check_size(*cells.shape)
    holds_numbers = cells.dtype.kind in "biuf"  # bool, int, unsigned or float
    if not holds_numbers:
        # One string makes NumPy turn every cell into a string. As objects, they keep their types.
        cells = np.asarray(grid, dtype=object)

    barriers: BoolGrid = cells == 1
    valid_count = np.count_nonzero(barriers) + np.count_nonzero(cells == 0)
    if valid_count != cells.size:
        row, col = np.argwhere(~barriers & (cells != 0))[0]  # the first bad cell
        found = reprlib.repr(cells.item(row, col))
        raise UserError(f"The grid has {found} at {name_of((row, col))}; only 0 and 1 are allowed.")
    return barriers


def _costs(costs: ArrayLike | None) -> NDArray[Any] | None:
    """Return the costs as an array of numbers. `Board` checks their shape and their range."""
    if costs is None:
        return None
    if isinstance(costs, list | tuple):
        _check_rows(costs, "the costs")
    cells = np.asarray(costs)
    if cells.ndim != 2:
        raise UserError(f"The costs must be rows of whole numbers, not {reprlib.repr(costs)}.")
    if cells.dtype.kind in "iuf":  # int, unsigned or float
        return cells
    # Some cell may not be a number. To find it, look at each as the object that the caller gave.
    for (row, col), cost in np.ndenumerate(np.asarray(costs, dtype=object)):
        if cost not in range(1, MAX_COST + 1):
            raise UserError(
                f"The cost of square {name_of((row, col))} is {reprlib.repr(cost)}. "
                f"A cost must be a whole number from 1 to {MAX_COST}."
            )
    return cells.astype(np.uint8)


def _check_rows(rows: Sequence[object], name: str) -> None:
    """Name a row of the wrong length, which NumPy's own error would not."""
    if not rows or not isinstance(rows[0], Sized):
        return
    width = len(rows[0])
    check_size(len(rows), width)
    for number, row in enumerate(rows):
        if not isinstance(row, Sized) or len(row) != width:
            raise UserError(
                f"Row {number} of {name} has the wrong length. "
                f"Every row must have {width} squares, like row 0."
            )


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
