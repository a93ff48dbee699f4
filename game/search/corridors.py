"""Distances on a board that is mostly corridors, such as a winding maze.

There a layer holds too few squares for NumPy to pay. So all the corridors are walked at once
instead, and only the junctions between them are searched in plain Python.
"""

from heapq import heappop, heappush

import numpy as np

from game.board import Board, BoolGrid, IntArray
from game.search.layers import UNREACHED, DistanceGrid, LayerSearch
from game.search.work import finish

# Layers are quicker on a board that is smaller, more open, or has more junctions than this.
FEWEST_SQUARES = 10_000
MOST_OPEN = 2 / 3  # This is a share of all the squares.
MOST_JUNCTIONS = 0.08  # This is a share of the open squares.

# One square in this many counts as a junction, which cuts long corridors short. The second prime
# serves where the first would put all those squares in the same columns.
SPACINGS = 509, 503
FAR = 2**30  # This stands for infinity, with room to add a corridor's length to it.


def distances_from(board: Board) -> IntArray:
    """Return every square's distance from the source, by whichever way suits the board."""
    size, moves = board.barriers.size, board.moves
    two_way = set(moves.steps) == set(moves.reversed().steps)
    if two_way and size >= FEWEST_SQUARES and board.vertices <= MOST_OPEN * size:
        corridors = Corridors(board)
        if np.count_nonzero(corridors.exits > 2) <= MOST_JUNCTIONS * board.vertices:
            corridors.fill()
            return corridors.distances
    search = LayerSearch(board.barriers, board.source, moves, keep_order=False)
    finish(search.spread())
    return search.distances


class Corridors(DistanceGrid):
    """A corridor starts with each move out of a junction, and ends on a junction or a dead end."""

    def __init__(self, board: Board) -> None:
        super().__init__(board.shape, board.moves)
        self._source = self.index(board.source)
        is_open = np.zeros(self.flat.size, dtype=bool)
        self.without_border(is_open)[:] = ~board.barriers
        self._can_move = {offset: is_open & np.roll(is_open, -offset) for offset in self.offsets}
        self.exits = np.zeros(self.flat.size, dtype=np.uint8)
        for can_move in self._can_move.values():
            self.exits += can_move.view(np.uint8)

    def fill(self) -> None:
        is_junction = self.exits > 2
        spacing = next(prime for prime in SPACINGS if self.stride % prime)
        is_junction[::spacing] = is_junction[self._source] = True
        junctions = np.flatnonzero(is_junction)
        starts, moves = np.column_stack(
            [can[junctions] for can in self._can_move.values()]
        ).nonzero()
        headings = np.array(self.offsets)[moves]
        ends, lengths, rounds = self._walk(junctions[starts], headings, is_junction)

        self.flat[junctions] = np.arange(junctions.size)  # It first holds the junctions' numbers.
        links = np.flatnonzero(is_junction[ends])
        firsts = np.searchsorted(starts[links], np.arange(junctions.size + 1))
        far = _dijkstra(
            int(self.flat[self._source]), firsts, self.flat[ends[links]], lengths[links]
        )

        # A corridor between two junctions was walked from both, and the nearer one counts.
        self.flat[:] = FAR
        self.flat[self._source] = 0
        at_start = far[starts]
        for length, (corridors, squares) in enumerate(rounds, 1):
            np.minimum.at(self.flat, squares, at_start.take(corridors) + np.int32(length))
        self.flat |= (self.flat == FAR) * np.int8(UNREACHED)

    def _walk(
        self, squares: IntArray, headings: IntArray, is_junction: BoolGrid
    ) -> tuple[IntArray, IntArray, list[tuple[IntArray, IntArray]]]:
        """Return each corridor's end and length, and where the corridors were after each move."""
        goes_on = (self.exits == 2) & ~is_junction
        # One of a square's two moves undoes the move in, so adding both gives the move out.
        bends = np.zeros(self.flat.size, dtype=np.int16)
        for offset, can_move in self._can_move.items():
            bends += can_move * np.int16(offset)
        corridors = np.arange(squares.size)
        ends, lengths, rounds = np.empty_like(corridors), np.empty_like(corridors), []
        while corridors.size:
            squares = squares + headings
            rounds.append((corridors, squares))
            ends[corridors], lengths[corridors] = squares, len(rounds)
            going = goes_on.take(squares).nonzero()
            corridors, squares = corridors[going], squares[going]
            headings = headings[going] + bends.take(squares)
        return ends, lengths, rounds


def _dijkstra(source: int, firsts: IntArray, ends: IntArray, lengths: IntArray) -> IntArray:
    """Return each junction's distance. Junction n starts the links firsts[n] to firsts[n + 1]."""
    first, end_of, length_of = firsts.data, ends.data, lengths.data
    far = [FAR] * (firsts.size - 1)
    far[source], heap = 0, [(0, source)]
    while heap:
        distance, junction = heappop(heap)
        for link in range(first[junction], first[junction + 1]):
            end, through = end_of[link], distance + length_of[link]
            if through < far[end]:
                far[end] = through
                heappush(heap, (through, end))
    return np.array(far, dtype=np.int32)
