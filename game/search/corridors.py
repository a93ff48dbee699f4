"""Distances on a board that is mostly corridors, such as a winding maze.

There a layer holds too few squares for NumPy to pay. So all the corridors are walked at once
instead, and only the junctions between them are searched in plain Python.

A junction is a square where corridors meet, and a link is a corridor between two junctions.
A square is an index into the flat board, and a move is an offset to add to that index.
"""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, IntArray
from game.search.costs import search_on
from game.search.layers import UNREACHED, DistanceGrid
from game.search.work import finish

# Layers are quicker on a board that is smaller, more open, or has more junctions than this.
FEWEST_SQUARES = 10_000
MAX_OPEN_SHARE = 2 / 3  # of all the squares
MAX_JUNCTION_SHARE = 0.08  # of the open squares

# One square in this many counts as a junction, which cuts long corridors short. The second prime
# serves where the first would put all those squares in the same columns.
JUNCTION_SPACINGS = (509, 503)
INFINITY = 2**30  # with room to add a corridor's length to it


def distances_from(board: Board) -> IntArray:
    """Return every square's distance from the source, by whichever way suits the board."""
    if _may_be_corridors(board):
        corridors = Corridors(board)
        if np.count_nonzero(corridors.exits > 2) <= MAX_JUNCTION_SHARE * board.vertices:
            corridors.fill()
            return corridors.distances
    search = search_on(board, keep_order=False)
    finish(search.spread())
    return search.distances


def _may_be_corridors(board: Board) -> bool:
    size = board.square_count
    if board.has_mud or board.moves.is_one_way:  # a corridor must be as long from either end
        return False
    return size >= FEWEST_SQUARES and board.vertices <= MAX_OPEN_SHARE * size


class _Walk(NamedTuple):
    """What walking every corridor found. The corridors are numbered in the order of the arrays."""

    ends: IntArray
    lengths: IntArray
    rounds: list[tuple[IntArray, IntArray]]  # after each move: who was still going, and where


class Corridors(DistanceGrid):
    """A corridor starts with each move out of a junction, and ends on a junction or a dead end."""

    def __init__(self, board: Board) -> None:
        super().__init__(board.shape, board.moves)
        self._source = self.index(board.source)
        is_open = np.zeros(self.flat_distances.size, dtype=bool)
        self.without_border(is_open)[:] = ~board.barriers
        self._can_move = {offset: is_open & np.roll(is_open, -offset) for offset in self.offsets}
        self.exits = np.zeros(is_open.size, dtype=np.uint8)  # open moves from each square
        for can_move in self._can_move.values():
            self.exits += can_move.view(np.uint8)

    def fill(self) -> None:
        """Work out `distances`: first the junctions', and from those the rest."""
        is_junction = self._choose_junctions()
        junctions = np.flatnonzero(is_junction)
        # A row for each junction and a column for each move. Each True starts a corridor.
        exits = np.column_stack([can_move[junctions] for can_move in self._can_move.values()])
        starts, moves = exits.nonzero()
        headings = np.array(self.offsets)[moves]

        walk = self._walk(junctions[starts], headings, is_junction)
        junction_distances = self._search_junctions(junctions, is_junction, starts, walk)
        self._fill_corridors(junction_distances[starts], walk)

    def _choose_junctions(self) -> BoolGrid:
        is_junction = self.exits > 2
        spacing = next(prime for prime in JUNCTION_SPACINGS if self.stride % prime != 0)
        is_junction[::spacing] = True
        is_junction[self._source] = True
        return is_junction

    def _walk(self, squares: IntArray, headings: IntArray, is_junction: BoolGrid) -> _Walk:
        """Go down all the corridors at once, by one move in each round, until all have ended.

        Corridor n starts on squares[n], and its first move is the offset headings[n].
        """
        is_inside_corridor = (self.exits == 2) & ~is_junction
        sum_of_exits = self._sum_of_exits()
        corridors = np.arange(squares.size)  # the numbers of the corridors that have not ended
        ends = np.empty_like(corridors)
        lengths = np.empty_like(corridors)
        rounds = []  # for each round, the corridors that moved and the squares they came to
        while corridors.size:
            squares = squares + headings
            rounds.append((corridors, squares))
            ends[corridors] = squares  # overwritten in each round, until the corridor ends
            lengths[corridors] = len(rounds)
            still_going = np.flatnonzero(is_inside_corridor[squares])
            corridors = corridors[still_going]
            squares = squares[still_going]
            # Such a square has two exits: onward, and back, which is -heading.
            # Their sum is onward - heading, so adding the heading to it gives onward.
            headings = headings[still_going] + sum_of_exits[squares]
        return _Walk(ends, lengths, rounds)

    def _sum_of_exits(self) -> IntArray:
        """Return, for each square, the sum of the offsets of its open moves."""
        sum_of_moves = np.zeros(self.flat_distances.size, dtype=np.int16)
        for offset, can_move in self._can_move.items():
            sum_of_moves += can_move * np.int16(offset)
        return sum_of_moves

    def _search_junctions(
        self, junctions: IntArray, is_junction: BoolGrid, starts: IntArray, walk: _Walk
    ) -> IntArray:
        """Return each junction's distance, by way of the links: corridors that are no dead ends."""
        number_of = self.flat_distances  # borrowed, as it is not filled yet
        number_of[junctions] = np.arange(junctions.size)
        links = np.flatnonzero(is_junction[walk.ends])
        first_links = np.searchsorted(starts[links], np.arange(junctions.size + 1))
        ends = number_of[walk.ends[links]]
        return _dijkstra(int(number_of[self._source]), first_links, ends, walk.lengths[links])

    def _fill_corridors(self, start_distances: IntArray, walk: _Walk) -> None:
        """A corridor between two junctions was walked from both, and the nearer one counts."""
        self.flat_distances[:] = INFINITY
        self.flat_distances[self._source] = 0
        for length, (corridors, squares) in enumerate(walk.rounds, 1):
            distances = start_distances.take(corridors) + np.int32(length)
            np.minimum.at(self.flat_distances, squares, distances)
        # A quicker `flat[flat == INFINITY] = UNREACHED`, since -1 has every bit set.
        self.flat_distances |= (self.flat_distances == INFINITY) * np.int8(UNREACHED)


def _dijkstra(source: int, first_links: IntArray, ends: IntArray, lengths: IntArray) -> IntArray:
    """Return each junction's distance from the junction `source`, by Dijkstra's algorithm.

    Junctions and links are numbered from 0. The links out of junction n go from first_links[n]
    up to first_links[n + 1]. Link k leads to junction ends[k], and has length lengths[k].
    """
    # Plain Python reads single items faster from an array's buffer than from the array.
    first_link = first_links.data
    end_of = ends.data
    length_of = lengths.data

    junction_count = first_links.size - 1
    distances = [INFINITY] * junction_count
    distances[source] = 0
    heap = [(0, source)]
    while heap:
        distance, junction = heappop(heap)
        for link in range(first_link[junction], first_link[junction + 1]):
            end = end_of[link]
            by_this_link = distance + length_of[link]
            if by_this_link < distances[end]:
                distances[end] = by_this_link
                heappush(heap, (by_this_link, end))
    return np.array(distances, dtype=np.int32)
