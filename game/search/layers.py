"""The engine: breadth-first search, one layer at a time."""

from array import array

import numpy as np

from game.board import BoolGrid, IntArray, MoveSet, Square
from game.search.field import UNREACHED, Field
from game.search.work import Work, finish

NARROW = 24  # under this many squares a layer, NumPy's calls cost more than they save
WIDE = 600  # over this many, trying one move at a time beats weeding out duplicates
NARROW_BATCH = 1500  # squares to dequeue between two pauses


class LayerSearch(Field):
    """BFS whose queue is never erased, so that every layer stays a slice of it.

    The order within a layer decides parents and pushes, but not distances. A caller that
    wants only those may turn `keep_order` off, which is quicker on wide layers.
    """

    def __init__(
        self, barriers: BoolGrid, source: Square, moves: MoveSet, keep_order: bool = True
    ) -> None:
        super().__init__(barriers.shape, moves)
        self._barriers, self._source, self._keep_order = barriers, source, keep_order
        self._offset_column = np.array(self.offsets)[:, np.newaxis]
        self._unseen = np.zeros(self.flat.size, dtype=bool)
        self._queue = np.empty(barriers.size, dtype=np.int32)
        self._starts = array("i")  # layer n is queue[starts[n] : starts[n + 1]]

    def _add_source(self) -> Work[None]:
        yield from self.clear()
        np.logical_not(self._barriers, out=self.without_border(self._unseen))
        self._queue[0] = start = self.index(self._source)
        self._unseen[start] = False
        self.flat[start] = 0
        self._starts.extend((0, 1))

    @property
    def depth(self) -> int:
        """The newest layer. Once the search is exhausted, that is the first empty one."""
        return len(self._starts) - 2

    @property
    def exhausted(self) -> bool:
        return self._starts[-1] == self._starts[-2]

    def reached(self, depth: int) -> int:
        """How many squares are in the layers up to and including `depth`."""
        return self._starts[depth + 1]

    def layer(self, depth: int) -> IntArray:
        return self._queue[self._starts[depth] : self._starts[depth + 1]]

    def layer_sizes(self, depths: list[int]) -> list[int]:
        return [self._starts[depth + 1] - self._starts[depth] for depth in depths]

    def spread(self, until: Square | None = None) -> Work[None]:
        """Add layers until one holds `until`, or the queue runs empty. It can be resumed."""
        if not self._starts:
            yield from self._add_source()
        goal = 0 if until is None else self.index(until)  # 0 is border, so never reached
        while not self.exhausted and self.flat[goal] == UNREACHED:
            frontier = self.layer(self.depth).astype(np.intp)
            if frontier.size < NARROW:
                self._add_narrow_layers(goal)
            elif frontier.size < WIDE or self._keep_order:
                self._add_layer(self._jump_at_once(frontier))
            else:
                self._add_layer(self._jump_move_by_move(frontier))
            yield self._starts[-1] / self._queue.size

    def _add_narrow_layers(self, goal: int) -> None:
        """Textbook BFS. Plain Python reads a memoryview much faster than an array."""
        queue, unseen, distance = self._queue.data, self._unseen.data, self.flat.data
        offsets, starts, depth = self.offsets, self._starts, self.depth
        head, tail = starts[-2:]
        pause = head + NARROW_BATCH
        while 0 < tail - head < NARROW and head < pause and distance[goal] == UNREACHED:
            depth += 1
            frontier, head = queue[head:tail], tail
            for square in frontier:
                for offset in offsets:
                    if unseen[square + offset]:
                        target = square + offset
                        unseen[target] = False
                        distance[target] = depth
                        queue[tail] = target
                        tail += 1
            starts.append(tail)

    def _jump_at_once(self, frontier: IntArray) -> IntArray:
        """Every jump in one array, keeping the first to land on each unseen square."""
        jumps = self._offset_column + frontier  # a row for each move
        targets: IntArray = jumps.ravel("F" if self._keep_order else "C")
        targets = targets.compress(self._unseen.take(targets))
        # Each jump signs its square, last jump first, so the signature that stays is the
        # first one's. This is several times faster than np.unique, which sorts.
        signatures = np.arange(targets.size, dtype=np.int32)
        self.flat[targets[::-1]] = signatures[::-1]
        targets = targets.compress(self.flat.take(targets) == signatures)
        self._unseen[targets] = False
        return targets

    def _jump_move_by_move(self, frontier: IntArray) -> IntArray:
        """One move takes different squares to different squares, so there are no duplicates."""
        found = []
        for targets in self._offset_column + frontier:
            targets = targets.compress(self._unseen.take(targets))
            self._unseen[targets] = False
            found.append(targets)
        return np.concatenate(found)

    def _add_layer(self, squares: IntArray) -> None:
        tail = self._starts[-1]
        self.flat[squares] = self.depth + 1
        self._queue[tail : tail + squares.size] = squares
        self._starts.append(tail + squares.size)

    def first_jumps(self, origins: IntArray, depth: int) -> tuple[IntArray, IntArray]:
        """The parents and children among the jumps from `origins` into layer `depth`."""
        targets = np.add.outer(origins, self.offsets).ravel()
        jumps = np.flatnonzero(self.flat[targets] == depth)
        children, first = np.unique(targets[jumps], return_index=True)
        return origins[jumps[first] // len(self.offsets)], children

    def parent(self, square: Square) -> Square:
        """The first square in the queue that has a move to this one."""
        earlier = self.layer(int(self.distances[square]) - 1)
        jumps_here = (self._offset_column + earlier == self.index(square)).any(axis=0)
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
        next_layer = self._unseen[targets] | (self.flat[targets] == depth + 1)
        return self.reached(depth) + int(next_layer.sum())
