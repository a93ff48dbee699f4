"""A finished distance grid tells every shortest path without listing them, or why there is none."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, IntArray, MoveSet, Square, moved
from game.search.layers import NARROW, UNREACHED, DistanceGrid, LayerSearch
from game.search.work import Work

BATCH = 1000  # Plain Python handles this many squares between two pauses.


class ShortestPaths:
    """It marks the squares on any shortest path, and holds one such path as indices: `current`."""

    def __init__(self, grid: DistanceGrid, source: Square, destination: Square) -> None:
        self.grid = grid
        self.length = int(grid.distances[destination])
        self._start, self._goal = grid.index(source), grid.index(destination)
        self._marked = np.zeros(grid.flat.size, dtype=bool)
        self._distance, self._is_marked = grid.flat.data, self._marked.data
        self.on_a_path: BoolGrid = grid.without_border(self._marked)
        self.current: list[int] = []

    def find_first(self) -> Work[None]:
        """Find the path of a hand trace, which is the first in move order. Run this first."""
        yield from self._mark_backwards()
        yield from self._complete([self._start], self.grid.offsets)

    def _mark_backwards(self) -> Work[None]:
        """A square is on a shortest path if it has a move to a marked square of the next layer."""
        offsets, distance, marked = self.grid.offsets, self._distance, self._is_marked
        layer = [self._goal]
        marked[self._goal] = True
        for depth in reversed(range(self.length)):
            later, layer = layer, []
            if len(later) < NARROW:
                for square in later:
                    for offset in offsets:
                        if distance[square - offset] == depth and not marked[square - offset]:
                            marked[square - offset] = True
                            layer.append(square - offset)
            else:
                squares = np.array(later)
                for offset in offsets:
                    origins = squares - offset
                    origins = origins[(self.grid.flat[origins] == depth) & ~self._marked[origins]]
                    self._marked[origins] = True
                    layer += origins.tolist()
            if len(later) >= NARROW or depth % 64 == 0:
                yield 1 - depth / self.length

    def _onward(self, square: int, offsets: Sequence[int]) -> int | None:
        """Return where the first of these moves leads that stays on a shortest path."""
        depth = self._distance[square] + 1
        for offset in offsets:
            if self._is_marked[square + offset] and self._distance[square + offset] == depth:
                return square + offset
        return None

    def _complete(self, path: list[int], offsets: Sequence[int]) -> Work[None]:
        while (square := self._onward(path[-1], offsets)) is not None:
            path.append(square)
            if len(path) % BATCH == 0:
                yield 1.0
        self.current = path

    def turn(self, direction: int) -> Work[None]:
        """Go to the next (+1) or previous (-1) path in move order, wrapping round.

        It turns like an odometer: the last move that can change does, and the rest start over.
        """
        path, offsets = self.current, self.grid.offsets[::direction]
        for step in reversed(range(self.length)):
            untried = offsets[offsets.index(path[step + 1] - path[step]) + 1 :]
            if (square := self._onward(path[step], untried)) is not None:
                yield from self._complete([*path[: step + 1], square], offsets)
                return
            if step % BATCH == 0:
                yield 0.0
        yield from self._complete([self._start], offsets)

    def count(self) -> Work[int]:
        """Walk back a layer at a time, adding up the ways from each square to the destination."""
        offsets, distance = self.grid.offsets, self._distance
        ways = {self._goal: 1}  # Python's integers are used, since the count can overflow int64.
        handled = 0
        for depth in reversed(range(self.length)):
            later, ways = ways, defaultdict(int)
            for square, count in later.items():
                for offset in offsets:
                    if distance[square - offset] == depth:
                        ways[square - offset] += count
                handled += 1
                if handled % BATCH == 0:
                    yield 1 - depth / self.length
        return ways[self._start]


class Reach(NamedTuple):
    """With no path, there are two sides that never meet, and barriers between them."""

    flag_side: BoolGrid  # These squares lead to the destination.
    barriers_hit: BoolGrid  # Some reached square has a move onto each of these.
    openings: BoolGrid  # Clearing any one of these would open a path.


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
