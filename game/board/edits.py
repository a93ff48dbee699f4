"""Each edit returns a new valid board and leaves the old one alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from game.board.board import Board, BoolGrid, CostGrid, check_size
from game.board.moves import Square

Endpoint = Literal["source", "destination"]
Segment = tuple[Square, Square]


def with_barriers(board: Board, barriers: BoolGrid) -> Board:
    """Return the board with these barriers, except on its endpoints. This changes `barriers`."""
    barriers[board.source] = False
    barriers[board.destination] = False
    return replace(board, barriers=barriers)


def cleared(board: Board) -> Board:
    """Remove every barrier and all the mud."""
    return replace(board, barriers=np.zeros(board.shape, dtype=bool), costs=None)


def painted(board: Board, lines: Sequence[Segment], barrier: bool, brush: int = 1) -> Board:
    """Paint or erase barriers with a square brush, along lines that may leave the board."""
    barriers = board.barriers.copy()
    _paint(barriers, lines, barrier, brush)
    for endpoint in (board.source, board.destination):
        # A destination that a file put on a barrier can be erased, but nothing else changes.
        barriers[endpoint] &= board.barriers[endpoint]
    return replace(board, barriers=barriers)


def painted_with_mud(board: Board, lines: Sequence[Segment], cost: int, brush: int = 1) -> Board:
    """Give this cost to the open squares along the lines. A cost of 1 erases mud."""
    costs = np.ones(board.shape, dtype=np.uint8) if board.costs is None else board.costs.copy()
    _paint(costs, lines, cost, brush)
    return replace(board, costs=costs)


def _paint(grid: BoolGrid | CostGrid, lines: Sequence[Segment], value: int, brush: int) -> None:
    for row, col in _squares_along(lines):
        grid[_under_brush(row, brush), _under_brush(col, brush)] = value


def _under_brush(middle: int, brush: int) -> slice:
    """Return the rows, or the cols, that a brush covers when it is centred on `middle`."""
    start = middle - brush // 2
    # A negative index would count from the far side of the board.
    return slice(max(start, 0), max(start + brush, 0))


def _squares_along(lines: Sequence[Segment]) -> Iterator[Square]:
    """Yield every square on each straight line, from its first square to its last."""
    for (row, col), (last_row, last_col) in lines:
        down = last_row - row
        over = last_col - col
        length = max(abs(down), abs(over), 1)
        for step in range(length + 1):
            yield row + round(down * step / length), col + round(over * step / length)


def with_endpoint(board: Board, endpoint: Endpoint, square: Square) -> Board:
    """Move the source or the destination to `square`, and remove any barrier there."""
    barriers = board.barriers
    if barriers[square]:
        barriers = barriers.copy()
        barriers[square] = False
    if endpoint == "source":
        return replace(board, barriers=barriers, source=square)
    return replace(board, barriers=barriers, destination=square)


def resized(board: Board, rows: int, cols: int) -> Board:
    """Return the board at a new size, with the squares that fit. New squares are open.

    A source or destination that doesn't fit moves to the nearest square, which is made open.
    """
    check_size(rows, cols)
    kept = slice(min(rows, board.rows)), slice(min(cols, board.cols))  # the top left part
    barriers = np.zeros((rows, cols), dtype=bool)
    barriers[kept] = board.barriers[kept]

    def moved_inside(square: Square) -> Square:
        nearest = min(square[0], rows - 1), min(square[1], cols - 1)
        if nearest != square:
            barriers[nearest] = False
        return nearest

    source = moved_inside(board.source)
    destination = moved_inside(board.destination)
    costs = None
    if board.costs is not None:
        costs = np.ones((rows, cols), dtype=np.uint8)
        costs[kept] = board.costs[kept]
    return Board(barriers, source, destination, board.moves, costs)


def usual_endpoints(rows: int, cols: int) -> tuple[Square, Square]:
    """Return a source near the bottom left corner, and a destination near the top right one."""
    row_margin = rows // 10
    col_margin = cols // 10
    return (rows - 1 - row_margin, col_margin), (row_margin, cols - 1 - col_margin)


def resized_with_endpoints(board: Board, rows: int, cols: int) -> Board:
    """Return the board at a new size, with its endpoints (source and destination) moved to suit.

    An endpoint in its default place goes to the default place for the new size, and a destination
    in the bottom right corner stays in that corner. Any other endpoint keeps its square.
    """
    old_default_source, old_default_destination = usual_endpoints(*board.shape)
    new_source, new_destination = usual_endpoints(rows, cols)
    result = resized(board, rows, cols)
    if board.source == old_default_source:
        result = with_endpoint(result, "source", new_source)
    if board.destination == old_default_destination:
        result = with_endpoint(result, "destination", new_destination)
    elif board.destination == (board.rows - 1, board.cols - 1):
        result = with_endpoint(result, "destination", (rows - 1, cols - 1))
    return result


def swapped(board: Board) -> Board:
    """Swap the source and the destination."""
    moved = with_endpoint(board, "source", board.destination)
    return with_endpoint(moved, "destination", board.source)


def corner_to_corner(board: Board) -> Board:
    moved = with_endpoint(board, "source", (0, 0))
    return with_endpoint(moved, "destination", (board.rows - 1, board.cols - 1))
