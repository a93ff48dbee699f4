"""The engine: breadth-first search, one layer at a time."""

from array import array

import numpy as np

from game.board import BoolGrid, IntArray, MoveSet, Square
from game.search.distance_grid import UNREACHED, DistanceGrid
from game.search.expander import NARROW, NARROW_BATCH, WIDE, LayerExpander
from game.search.work import Work, finish


class LayerSearch(DistanceGrid):
    """BFS whose queue is never erased, so that every layer stays a slice of it.

    The order within a layer decides parents and pushes, but not distances. A caller that
    wants only those may turn `keep_order` off, which is quicker on wide layers.
    """

    def __init__(
        self, barriers: BoolGrid, source: Square, moves: MoveSet, keep_order: bool = True
    ) -> None:
        super().__init__(barriers.shape, moves)
        self._barriers, self._source, self._keep_order = barriers, source, keep_order
        self._queue = np.empty(barriers.size, dtype=np.int32)
        self._starts = array("i")  # layer n is queue[starts[n] : starts[n + 1]]

    def _add_source(self) -> Work[None]:
        yield from self.clear()
        self._expander = LayerExpander(self)
        yield from self._expander.open_up(self._barriers)
        self._queue[0] = start = self.index(self._source)
        self._expander.flags[start] = False
        self.flat[start] = 0
        self._starts.extend((0, 1))

    @property
    def depth(self) -> int:
        """The newest layer. Once the queue has run empty, that is the first empty one."""
        return len(self._starts) - 2

    def is_short_of(self, square: Square, depth: int) -> bool:
        """Whether it is sure by now that a search for `square` goes on past layer `depth`."""
        return depth < self.depth and not 0 <= self.distances[square] <= depth

    def reached(self, depth: int) -> int:
        """How many squares are in the layers up to and including `depth`."""
        return self._starts[depth + 1]

    def layer(self, depth: int) -> IntArray:
        return self._queue[self._starts[depth] : self._starts[depth + 1]]

    def layer_sizes(self, depth: int) -> IntArray:
        """Of the layers up to and including `depth`."""
        return np.diff(self._starts[: depth + 2])

    def spread(self, until: Square | None = None) -> Work[None]:
        """Add layers until one holds `until`, or the queue runs empty. It can be resumed."""
        if not self._starts:
            yield from self._add_source()
        goal = 0 if until is None else self.index(until)  # 0 is border, so never reached
        frontier = self.layer(self.depth).astype(np.intp)
        while frontier.size and self.flat[goal] == UNREACHED:
            if frontier.size < NARROW:
                found, ends = self._expander.square_by_square(frontier.tolist(), goal)
                frontier = self._add_layers(np.array(found, dtype=np.intp), ends)
                if len(ends) == NARROW_BATCH:
                    yield from self._expander.rule_out_moves()
            elif frontier.size < WIDE or self._keep_order:
                frontier = self._add_layer(self._expander.all_at_once(frontier, self._keep_order))
            else:
                frontier = self._add_layer(self._expander.move_by_move(frontier))
            yield self._starts[-1] / self._queue.size

    def _add_layers(self, squares: IntArray, ends: list[int]) -> IntArray:
        """Returns the last of them."""
        tail, sizes = self._starts[-1], np.diff([0, *ends])
        self.flat[squares] = self.depth + np.arange(1, len(ends) + 1).repeat(sizes)
        self._queue[tail : tail + squares.size] = squares
        self._starts.extend([tail + end for end in ends])
        return squares[squares.size - sizes[-1] :]

    def _add_layer(self, squares: IntArray) -> IntArray:
        tail = self._starts[-1]
        self.flat[squares] = self.depth + 1
        self._queue[tail : tail + squares.size] = squares
        self._starts.append(tail + squares.size)
        return squares

    def first_jumps(self, origins: IntArray, depth: int) -> tuple[IntArray, IntArray]:
        """The parents and children among the jumps from `origins` into layer `depth`."""
        targets = np.add.outer(origins, self.offsets).ravel()
        jumps = np.flatnonzero(self.flat[targets] == depth)
        children, first = np.unique(targets[jumps], return_index=True)
        return origins[jumps[first] // len(self.offsets)], children

    def parent(self, square: Square) -> Square:
        """The first square in the queue that has a move to this one."""
        earlier = self.layer(int(self.distances[square]) - 1)
        jumps_here = (np.add.outer(self.offsets, earlier) == self.index(square)).any(axis=0)
        return self.square(int(earlier[jumps_here.argmax()]))

    def pushes(self, destination: Square) -> int:
        """How many squares have been queued by the time `destination` is dequeued."""
        finish(self.spread(until=destination))
        depth = int(self.distances[destination])
        if depth == UNREACHED:
            return self.reached(self.depth)
        layer = self.layer(depth)
        ahead = layer[: np.argmax(layer == self.index(destination))]
        targets = np.unique(np.add.outer(ahead, self.offsets))
        next_layer = self._expander.flags[targets] | (self.flat[targets] == depth + 1)
        return self.reached(depth) + int(next_layer.sum())
