"""A finished distance grid tells every shortest path without listing them, or why there is none.

`ShortestPaths` has a square as an index into the flat board, and a move as an offset to add to it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, IntArray, MoveSet, Square, moved
from game.search.layers import MIN_SQUARES_FOR_NUMPY, UNREACHED, DistanceGrid, LayerSearch
from game.search.work import Work

SQUARES_PER_PAUSE = 1000  # in plain Python


def cost_of_path(board: Board, path: Sequence[Square] | IntArray) -> int:
    """Add up the costs of the squares that the path leaves. The path must not be empty."""
    if board.costs is None:
        return len(path) - 1
    rows, cols = np.asarray(path)[:-1].T
    return int(board.costs[rows, cols].sum())


class ShortestPaths:
    """Marks the squares on any shortest path, and holds one such path as indices: `current`."""

    def __init__(self, grid: DistanceGrid, source: Square, destination: Square) -> None:
        self.grid = grid
        self.length = int(grid.distances[destination])
        self._start = grid.index(source)
        self._goal = grid.index(destination)
        self._marked = np.zeros(grid.flat_distances.size, dtype=bool)
        # Plain Python reads single items faster from an array's buffer than from the array.
        self._distance = grid.flat_distances.data
        self._is_marked = self._marked.data
        self.on_a_path: BoolGrid = grid.without_border(self._marked)
        self.current: list[int] = []

    def current_squares(self) -> IntArray:
        """Return the current path as (row, col) pairs."""
        return self.grid.squares(np.array(self.current))

    def find_first(self) -> Work[None]:
        """Find the path of a hand trace, which is the first in move order. Run this first."""
        yield from self._mark_backwards()
        yield from self._complete_current([self._start], self.grid.offsets)

    def _mark_backwards(self) -> Work[None]:
        """A square is on a shortest path if it has a move to a marked square of the next layer."""
        layer = [self._goal]
        self._is_marked[self._goal] = True
        for depth in reversed(range(self.length)):
            is_wide = len(layer) >= MIN_SQUARES_FOR_NUMPY
            mark_parents = self._mark_by_numpy if is_wide else self._mark_in_plain_python
            layer = mark_parents(layer, depth)
            if is_wide or depth % (SQUARES_PER_PAUSE // MIN_SQUARES_FOR_NUMPY) == 0:
                yield 1 - depth / self.length

    def _mark_in_plain_python(self, later: list[int], depth: int) -> list[int]:
        """Mark and return the squares of layer `depth` that have a move to a `later` one."""
        distance = self._distance
        is_marked = self._is_marked
        layer = []
        for square in later:
            for offset in self.grid.offsets:
                origin = square - offset
                if distance[origin] == depth and not is_marked[origin]:
                    is_marked[origin] = True
                    layer.append(origin)
        return layer

    def _mark_by_numpy(self, later: list[int], depth: int) -> list[int]:
        """Do the same with NumPy, which pays on a wide layer."""
        squares = np.array(later)
        layer = []
        for offset in self.grid.offsets:
            origins = squares - offset
            origins = origins[(self.grid.flat_distances[origins] == depth) & ~self._marked[origins]]
            self._marked[origins] = True
            layer += origins.tolist()
        return layer

    def _next_on_a_path(self, square: int, offsets: Sequence[int]) -> int | None:
        """Return where the first of these moves leads that stays on a shortest path."""
        depth = self._distance[square] + 1
        for offset in offsets:
            if self._is_marked[square + offset] and self._distance[square + offset] == depth:
                return square + offset
        return None

    def _complete_current(self, path: list[int], offsets: Sequence[int]) -> Work[None]:
        """Take the start of a shortest path on to the destination, and make it `current`."""
        while (square := self._next_on_a_path(path[-1], offsets)) is not None:
            path.append(square)
            if len(path) % SQUARES_PER_PAUSE == 0:
                yield 1.0
        self.current = path

    def turn(self, direction: int) -> Work[None]:
        """Make `current` the next (+1) or previous (-1) shortest path, in the order of the moves.

        As on an odometer, the last move that can change does, and the moves after it start over.
        """
        path = self.current
        offsets = self.grid.offsets[::direction]  # -1 reverses the order
        for step in reversed(range(self.length)):
            move = path[step + 1] - path[step]
            later_moves = offsets[offsets.index(move) + 1 :]
            square = self._next_on_a_path(path[step], later_moves)
            if square is not None:
                new_beginning = [*path[: step + 1], square]
                yield from self._complete_current(new_beginning, offsets)
                return
            if step % SQUARES_PER_PAUSE == 0:
                yield 0.0  # a pause for the window to draw
        yield from self._complete_current([self._start], offsets)  # wrap round to the first path

    def count(self) -> Work[int]:
        """Return the number of shortest paths.

        Walk back from the destination a layer at a time. A square's number of paths is the sum
        of those of the squares in the next layer that it has a move to.
        """
        offsets = self.grid.offsets
        distance = self._distance
        path_counts = {self._goal: 1}  # in Python's integers, since the count can overflow int64
        squares_done = 0
        for depth in reversed(range(self.length)):
            counts_in_next_layer = path_counts
            path_counts = defaultdict(int)
            for square, count in counts_in_next_layer.items():
                for offset in offsets:
                    predecessor = square - offset
                    if distance[predecessor] == depth:
                        path_counts[predecessor] += count
                squares_done += 1
                if squares_done % SQUARES_PER_PAUSE == 0:
                    yield 1 - depth / self.length  # the progress
        return path_counts[self._start]


class Reach(NamedTuple):
    """With no path, there are two sides that never meet, and barriers between them."""

    destination_side: BoolGrid  # the squares that lead to the destination
    barriers_hit: BoolGrid  # those that a reached square has a move onto
    openings: BoolGrid  # clearing any one of these would open a path


def reach_of(board: Board, distances: IntArray) -> Work[Reach]:
    """For a board with no path, find the squares on each side, and the barriers between them."""
    source_side = distances != UNREACHED
    next_to_source_side = yield from _one_move_from(source_side, board.moves)
    barriers_hit = next_to_source_side & board.barriers  # those that blocked the search
    if board.barriers[board.destination]:
        # No square leads to a barrier, and only removing this one can help.
        destination_side = np.zeros(board.shape, dtype=bool)
        openings = np.zeros(board.shape, dtype=bool)
        openings[board.destination] = barriers_hit[board.destination]
        return Reach(destination_side, barriers_hit, openings)

    moves_back = board.moves.reversed()
    backwards = LayerSearch(board.barriers, board.destination, moves_back, keep_order=False)
    yield from backwards.spread()
    destination_side = backwards.distances != UNREACHED
    next_to_destination_side = yield from _one_move_from(destination_side, moves_back)
    openings = barriers_hit & next_to_destination_side  # removing one of these opens a path
    return Reach(destination_side, barriers_hit, openings)


def _one_move_from(squares: BoolGrid, moves: MoveSet) -> Work[BoolGrid]:
    aimed_at = np.zeros(squares.shape, dtype=bool)
    for landed in moved(squares, moves):
        yield 0.0
        aimed_at |= landed
    return aimed_at
