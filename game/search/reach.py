"""Why there is no path: the two sides that never meet, and what stands between them."""

from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, IntArray, MoveSet, moved
from game.search.distance_grid import UNREACHED
from game.search.layers import LayerSearch
from game.search.work import Work


class Reach(NamedTuple):
    flag_side: BoolGrid  # the squares that lead to the destination
    barriers_hit: BoolGrid  # the barriers that some reached square has a move onto
    openings: BoolGrid  # those of them that would each open a path


def reach_of(board: Board, distances: IntArray) -> Work[Reach]:
    barriers_hit = (yield from _one_move_from(distances != UNREACHED, board.moves)) & board.barriers
    if board.barriers[board.destination]:
        openings = np.zeros(board.shape, dtype=bool)
        openings[board.destination] = barriers_hit[board.destination]
        return Reach(np.zeros(board.shape, dtype=bool), barriers_hit, openings)
    moves_back = board.moves.reversed()
    backwards = LayerSearch(board.barriers, board.destination, moves_back, keep_order=False)
    yield from backwards.spread()
    flag_side = backwards.distances != UNREACHED
    joining = (yield from _one_move_from(flag_side, moves_back)) & barriers_hit
    return Reach(flag_side, barriers_hit, joining)


def _one_move_from(squares: BoolGrid, moves: MoveSet) -> Work[BoolGrid]:
    aimed_at = np.zeros(squares.shape, dtype=bool)
    for landed in moved(squares, moves):
        yield 0.0
        aimed_at |= landed
    return aimed_at
