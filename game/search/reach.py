"""Why there is no path: the two sides that never meet, and what stands between them."""

from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, IntArray, MoveSet, Square
from game.search.distance_grid import BORDER, UNREACHED
from game.search.layers import LayerSearch
from game.search.work import Work

MOST_OPENINGS = 200  # any more would be no use to anyone


class Reach(NamedTuple):
    flag_side: BoolGrid  # the squares that lead to the destination
    barriers_hit: BoolGrid  # the barriers that some reached square has a move onto
    openings: list[Square]  # those of them that would each open a path, unless there are too many


def reach_of(board: Board, distances: IntArray) -> Work[Reach]:
    barriers_hit = (yield from _one_move_from(distances != UNREACHED, board.moves)) & board.barriers
    if board.barriers[board.destination]:
        openings = [board.destination] if barriers_hit[board.destination] else []
        return Reach(np.zeros(board.shape, dtype=bool), barriers_hit, openings)
    backwards = LayerSearch(board.barriers, board.destination, board.moves.reversed(), False)
    yield from backwards.spread()
    flag_side = backwards.distances != UNREACHED
    joining = (yield from _one_move_from(flag_side, board.moves.reversed())) & barriers_hit
    few = np.count_nonzero(joining) <= MOST_OPENINGS
    places = np.flatnonzero(joining).tolist() if few else []
    return Reach(flag_side, barriers_hit, [divmod(place, board.cols) for place in places])


def _one_move_from(squares: BoolGrid, moves: MoveSet) -> Work[BoolGrid]:
    (rows, cols), padded = squares.shape, np.pad(squares, BORDER)
    aimed_at = np.zeros(squares.shape, dtype=bool)
    for down, over in moves.steps:
        yield 0.0
        aimed_at |= padded[BORDER - down :, BORDER - over :][:rows, :cols]
    return aimed_at
