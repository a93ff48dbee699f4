"""The layer engine on a board with mud, where it does what Dijkstra's algorithm does.

Think of a distance as a time. A move from a square at distance d with cost c arrives at time d + c,
and the first move to arrive on a square gives its final distance. So layer t is found just as in
BFS, but from its origins: the squares whose moves arrive at time t. A layer may be empty.

As in `layers.py`, a square is an index into the flat board, which has a border, and all the layers
lie end to end in the queue. The recent layers are the last few, whose moves may still arrive.
Plain Python is quicker than NumPy on layers with few squares.
"""

from collections import defaultdict

import numpy as np

from game.board import Board, IntArray, Square
from game.search.layers import (
    MIN_SQUARES_FOR_NUMPY,
    NARROW_LAYERS_PER_BATCH,
    UNREACHABLE_SQUARE,
    UNREACHED,
    LayerSearch,
)
from game.search.work import Work


def search_on(board: Board, keep_order: bool = True) -> LayerSearch:
    """Return a search that has not started, and that uses the board's costs if it has any."""
    if board.has_mud:
        return CostSearch(board, keep_order)
    return LayerSearch(board.barriers, board.source, board.moves, keep_order)


class CostSearch(LayerSearch):
    """With `keep_order`, its layers and parents are exactly those of `methods/dijkstra.py`."""

    def __init__(self, board: Board, keep_order: bool) -> None:
        super().__init__(board.barriers, board.source, board.moves, keep_order)
        assert board.costs is not None
        self._highest_cost = int(board.costs.max())  # also the number of recent layers
        self._costs = np.zeros(self.flat_distances.size, dtype=np.uint8)
        self.without_border(self._costs)[:] = board.costs
        # For each square of the queue, the time when its moves arrive, modulo 256. One byte is
        # quick to scan, and is enough because the times in the recent layers are close together.
        self._arrival_times = np.empty(self._queue.size, dtype=np.uint8)
        self._arrival_times[0] = board.cost_of(board.source)
        self._is_exhausted = False  # True once no move can still arrive

    def _recent_slice(self, depth: int) -> slice:
        """Return the part of the queue whose moves may arrive at time `depth` or later."""
        return slice(
            self._layer_starts[max(depth - self._highest_cost, 0)], self._layer_starts[depth]
        )

    def _are_enough_for_numpy(self, square_count: int) -> bool:
        """`square_count` is the total of all the recent layers."""
        return square_count >= MIN_SQUARES_FOR_NUMPY * self._highest_cost

    def origins(self, depth: int) -> IntArray:
        recent = self._recent_slice(depth)
        (arriving,) = (self._arrival_times[recent] == depth % 256).nonzero()
        origins: IntArray = self._queue[recent].take(arriving)
        return origins

    def spread(self, until: Square | None = None) -> Work[None]:
        """Add layers until one holds `until`, or no move can still arrive. Yield the progress."""
        if not self._layer_starts:  # there is no layer yet
            yield from self._add_source()
        goal = UNREACHABLE_SQUARE if until is None else self.index(until)
        distance = self.flat_distances.data  # a memoryview, which is quick to index
        while not self._is_exhausted and distance[goal] == UNREACHED:
            recent_squares = self._queue[self._recent_slice(self.depth + 1)]
            if self._are_enough_for_numpy(recent_squares.size):
                self._add_layer_by_numpy()
            else:
                self._add_layers_in_plain_python(goal)
            self._end_if_exhausted()
            enqueued_count = self._layer_starts[-1]
            yield enqueued_count / self._queue.size

    def _add_layer_by_numpy(self) -> None:
        origins = self.origins(self.depth + 1).astype(np.intp)
        squares = self._expander.next_layer(origins, self._keep_order)
        self._add_layer(squares)
        new = self._arrival_times[self._layer_starts[-2] : self._layer_starts[-1]]
        np.add(self._costs.take(squares), self.depth % 256, out=new)

    def _add_layers_in_plain_python(self, goal: int) -> None:
        """Add a batch of layers. Stop early at `goal`, at the end, or if NumPy would be quicker."""
        unvisited = self._expander.unvisited.data  # a memoryview, which is quick to index
        cost = self._costs.data
        goal_is_open = unvisited[goal]  # or else a barrier would look like a found goal
        origins_at = self._origins_by_time()  # the squares whose moves arrive at each later time

        found: list[int] = []
        layer_ends = []  # where in `found` each layer ends
        for time in range(self.depth + 1, self.depth + 1 + NARROW_LAYERS_PER_BATCH):
            origins = origins_at.pop(time, ())
            for square in origins:
                for offset in self.offsets:
                    neighbour = square + offset
                    if unvisited[neighbour]:
                        unvisited[neighbour] = False
                        found.append(neighbour)
                        origins_at[time + cost[neighbour]].append(neighbour)
            layer_ends.append(len(found))
            if len(origins) >= MIN_SQUARES_FOR_NUMPY:  # see if the layers to come are large too
                later_origin_count = sum(map(len, origins_at.values()))
                if self._are_enough_for_numpy(later_origin_count):
                    break
            has_found_goal = goal_is_open and not unvisited[goal]
            if has_found_goal or not origins_at:
                break
        self._add_layers(np.array(found, dtype=np.intp), layer_ends)

    def _add_layers(self, squares: IntArray, layer_ends: list[int]) -> None:
        """Also note when each new square's moves arrive: at its distance plus its cost."""
        start = self._layer_starts[-1]
        super()._add_layers(squares, layer_ends)
        self._arrival_times[start : start + squares.size] = (
            self.flat_distances[squares] + self._costs[squares]
        )

    def _origins_by_time(self) -> defaultdict[int, list[int]]:
        """Return the squares whose moves have yet to arrive, grouped by the time when they do."""
        cost = self._costs.data
        recent = self._queue[self._recent_slice(self.depth + 1)]
        distances = self.flat_distances[recent]
        origins_at = defaultdict(list)
        for square, distance in zip(recent.tolist(), distances.tolist(), strict=True):
            if distance + cost[square] > self.depth:
                origins_at[distance + cost[square]].append(square)
        return origins_at

    def _end_if_exhausted(self) -> None:
        """End the search if no move can still arrive. As in BFS, it ends on one empty layer."""
        starts = self._layer_starts
        if self.depth >= self._highest_cost and starts[-1] == starts[-1 - self._highest_cost]:
            self._is_exhausted = True
            while starts[-1] == starts[-3]:
                starts.pop()

    def _parent(self, index: int) -> int:
        """Return the square whose move arrives here first. In a tie, the first dequeued wins."""
        distance = self.flat_distances.data
        cost = self._costs.data
        origins = []
        for offset in self.offsets:
            origin = index - offset
            if distance[origin] != UNREACHED and distance[origin] + cost[origin] == distance[index]:
                origins.append(origin)
        return self._first_in_queue(origins)
