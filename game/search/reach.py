"""Why there is no path: the two sides that never meet, and what stands between them."""

import numpy as np

from game.board import Board, BoolGrid, IntArray
from game.search.field import BORDER, UNREACHED
from game.search.layers import LayerSearch
from game.search.work import Work


def reaching_destination(board: Board) -> Work[BoolGrid]:
    if board.barriers[board.destination]:
        return np.zeros(board.shape, dtype=bool)
    backwards = LayerSearch(board.barriers, board.destination, board.moves.reversed(), False)
    yield from backwards.spread()
    reached: BoolGrid = backwards.distances != UNREACHED
    return reached


def barriers_struck(board: Board, distances: IntArray) -> Work[BoolGrid]:
    """The barriers that some reached square has a move onto."""
    reached = np.pad(distances != UNREACHED, BORDER)
    aimed_at = np.zeros(board.shape, dtype=bool)
    for down, over in board.moves.steps:
        yield 0.0
        aimed_at |= reached[BORDER - down :, BORDER - over :][: board.rows, : board.cols]
    return aimed_at & board.barriers
