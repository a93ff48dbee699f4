"""Each edit returns a new valid board and leaves the old one alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from game.board.board import Board, BoolGrid, check_size
from game.board.moves import Square

Endpoint = Literal["source", "destination"]
Line = tuple[Square, Square]


def with_barriers(board: Board, barriers: BoolGrid) -> Board:
    """Take over `barriers`, sparing the endpoints."""
    barriers[board.source] = False
    barriers[board.destination] = False
    return replace(board, barriers=barriers)


def cleared(board: Board) -> Board:
    return with_barriers(board, np.zeros(board.shape, dtype=bool))


def painted(board: Board, lines: Sequence[Line], barrier: bool, brush: int = 1) -> Board:
    """Paint or erase with a square brush along straight lines, which may leave the board."""
    barriers = board.barriers.copy()
    for row, col in _along(lines):
        barriers[_under_brush(row, brush), _under_brush(col, brush)] = barrier
    for endpoint in (board.source, board.destination):
        # A destination that a file put on a barrier can be erased, but nothing else changes.
        barriers[endpoint] &= board.barriers[endpoint]
    return replace(board, barriers=barriers)


def _under_brush(middle: int, brush: int) -> slice:
    """Neither end may be negative, or it would count from the far side of the board."""
    start = middle - brush // 2
    return slice(max(start, 0), max(start + brush, 0))


def _along(lines: Sequence[Line]) -> Iterator[Square]:
    for (row, col), (last_row, last_col) in lines:
        down = last_row - row
        over = last_col - col
        length = max(abs(down), abs(over), 1)
        for step in range(length + 1):
            yield row + round(down * step / length), col + round(over * step / length)


def with_endpoint(board: Board, endpoint: Endpoint, square: Square) -> Board:
    """Move an endpoint, and clear any barrier that is in its way."""
    barriers = board.barriers
    if barriers[square]:
        barriers = barriers.copy()
        barriers[square] = False
    if endpoint == "source":
        return replace(board, barriers=barriers, source=square)
    return replace(board, barriers=barriers, destination=square)


def resized(board: Board, rows: int, cols: int) -> Board:
    """Keep what fits. An endpoint that doesn't comes to the nearest square and clears it."""
    check_size(rows, cols)
    barriers = np.zeros((rows, cols), dtype=bool)
    barriers[: board.rows, : board.cols] = board.barriers[:rows, :cols]

    def brought_in(square: Square) -> Square:
        nearest = min(square[0], rows - 1), min(square[1], cols - 1)
        if nearest != square:
            barriers[nearest] = False
        return nearest

    return Board(barriers, brought_in(board.source), brought_in(board.destination), board.moves)


def corner_to_corner(board: Board) -> Board:
    moved = with_endpoint(board, "source", (0, 0))
    return with_endpoint(moved, "destination", (board.rows - 1, board.cols - 1))
