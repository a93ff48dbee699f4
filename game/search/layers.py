"""The engine is breadth-first search, one layer at a time.

`DistanceGrid` lays the board out flat, `LayerExpander` gets from one layer to the next, and
`LayerSearch` keeps the layers. `costs.py` extends it to boards with mud.
"""

from array import array

import numpy as np

from game.board import BoolGrid, IntArray, MoveSet, Square
from game.search.work import FRESH_BYTES, Work, fill, finish

UNREACHED = -1
BORDER = 2  # squares: no move overshoots the board by more
NARROW = 24  # squares in a layer: under this, NumPy's calls cost more than they save
WIDE = 250  # squares in a layer: over this, trying one move at a time beats weeding out duplicates
NARROW_LAYERS_PER_BATCH = 250  # handled in plain Python between two pauses
SEEN = np.array(False)  # NumPy assigns an array faster than a plain False


class DistanceGrid:
    """The distances from the source in one flat array, with a border round the board.

    A square is one index and a move is one offset to add to it. The border absorbs
    every move that leaves the board, so no search needs a bounds check.
    """

    def __init__(self, shape: tuple[int, int], moves: MoveSet) -> None:
        rows, cols = shape
        self.stride = cols + 2 * BORDER
        self.offsets = [down * self.stride + over for down, over in moves.steps]
        self.flat = np.empty((rows + 2 * BORDER) * self.stride, dtype=np.int32)
        self.distances: IntArray = self.without_border(self.flat)

    def clear(self) -> Work[None]:
        """Mark every square as unreached. Run this first."""
        return fill(self.flat, UNREACHED)

    def without_border(self, flat: np.ndarray) -> np.ndarray:
        """Return a rows x cols view of any array that is laid out like this one."""
        return flat.reshape(-1, self.stride)[BORDER:-BORDER, BORDER:-BORDER]

    def index(self, square: Square) -> int:
        return (square[0] + BORDER) * self.stride + square[1] + BORDER

    def square(self, index: int) -> Square:
        row, col = divmod(index, self.stride)
        return row - BORDER, col - BORDER

    def squares(self, indices: IntArray) -> IntArray:
        """Return one (row, col) pair for each index."""
        pairs: IntArray = (np.array(np.divmod(indices, self.stride)) - BORDER).T
        return pairs


class LayerExpander:
    """Three ways to get from one layer, the frontier, to the next.

    They find the same squares, and which is fastest depends on how wide the layer is. All keep
    `flags`, which is true for each square that is open and not yet enqueued.
    """

    def __init__(self, grid: DistanceGrid) -> None:
        self._offsets = grid.offsets
        self._scratch = grid.flat  # safe on new squares, whose distances are about to be set
        self._offset_column = np.array(grid.offsets)[:, np.newaxis]
        self._reach = max(map(abs, grid.offsets))
        self._padded = np.empty(self._reach + grid.flat.size, dtype=bool)
        self.flags = self._padded[self._reach :]
        self._on_board = grid.without_border(self.flags)
        # A view for each move, shifted so that looking up a square gives where the move lands.
        self._landings = [
            (self._padded[self._reach + offset :], np.array(offset)) for offset in grid.offsets
        ]
        # Each square has a bit for each move that is known to lead nowhere new.
        self._dead_moves = np.broadcast_to(np.uint8(0), grid.flat.size)
        self._live_offsets = [tuple(grid.offsets)]  # the other moves, for each pattern of bits

    def open_up(self, barriers: BoolGrid) -> Work[None]:
        """Flag the open squares. Run this first."""
        yield from fill(self._padded, False)
        rows = FRESH_BYTES // barriers.shape[1]
        for top in range(0, len(barriers), rows):
            np.logical_not(barriers[top : top + rows], out=self._on_board[top : top + rows])
            yield 0.0

    def square_by_square(self, frontier: list[int], goal: int) -> tuple[list[int], list[int]]:
        """Run textbook BFS for a batch of narrow layers. Return their squares and their ends."""
        # Plain Python reads single items faster from an array's buffer than from the array.
        unseen = self.flags.data
        dead_moves = self._dead_moves.data
        live_offsets = self._live_offsets
        goal_was_unseen = unseen[goal]

        found: list[int] = []
        ends = []  # where in `found` each layer ends
        end = 0
        for _ in range(NARROW_LAYERS_PER_BATCH):
            for square in frontier:
                for offset in live_offsets[dead_moves[square]]:
                    target = square + offset
                    if unseen[target]:
                        unseen[target] = False
                        found.append(target)
            frontier = found[end:]
            end = len(found)
            ends.append(end)
            if not frontier or len(frontier) >= NARROW:
                break
            if goal_was_unseen and not unseen[goal]:
                break
        return found, ends

    def rule_out_moves(self) -> Work[None]:
        """In a corridor most moves hit a wall. One pass over the board saves trying them."""
        if len(self._live_offsets) > 1:
            return  # done before
        dead_moves = np.empty(self.flags.size, dtype=np.uint8)
        yield from fill(dead_moves, 0)
        for start in range(0, dead_moves.size, FRESH_BYTES):
            squares = dead_moves[: -self._reach][start : start + FRESH_BYTES]
            for bit, (landing, _) in enumerate(self._landings):
                is_dead = ~landing[start : start + squares.size]
                squares |= is_dead.view(np.uint8) * np.uint8(1 << bit)
            yield 0.0
        patterns: list[tuple[int, ...]] = [()]
        for offset in self._offsets:  # each move doubles the table: live first, then dead
            patterns = [(*live, offset) for live in patterns] + patterns
        self._dead_moves = dead_moves
        self._live_offsets = patterns

    def all_at_once(self, frontier: IntArray, keep_order: bool) -> IntArray:
        """Make every move in one array, and keep one move onto each unseen square."""
        targets = self._offset_column + frontier  # a row for each move, a column for each square
        targets = targets.ravel("F" if keep_order else "C")  # "F" goes square by square, like BFS
        targets = targets[self.flags.take(targets).nonzero()]
        # Each move signs its square, and one signature stays. Signing backwards makes it the
        # first move's. This is several times faster than np.unique, which sorts.
        signatures = np.arange(targets.size, dtype=np.int32)
        if keep_order:
            self._scratch[targets[::-1]] = signatures[::-1]
        else:
            self._scratch[targets] = signatures
        kept: IntArray = targets[(self._scratch.take(targets) == signatures).nonzero()]
        self.flags[kept] = SEEN
        return kept

    def move_by_move(self, frontier: IntArray) -> IntArray:
        """One move takes different squares to different squares, so there are no duplicates."""
        found = []
        for landing, offset in self._landings:
            (movers,) = landing.take(frontier).nonzero()
            if movers.size:
                origins = frontier.take(movers)
                landing[origins] = SEEN
                origins += offset
                found.append(origins)
        return np.concatenate(found) if found else frontier[:0]


class LayerSearch(DistanceGrid):
    """A BFS whose queue is never erased, so that every layer stays a slice of it.

    The order within a layer decides parents, but not distances. A caller that
    wants only those may turn `keep_order` off, which is quicker on wide layers.
    """

    def __init__(
        self, barriers: BoolGrid, source: Square, moves: MoveSet, keep_order: bool = True
    ) -> None:
        super().__init__(barriers.shape, moves)
        self._barriers = barriers
        self._source = source
        self._keep_order = keep_order
        self._queue = np.empty(barriers.size, dtype=np.int32)
        self._starts = array("i")  # layer n is queue[starts[n] : starts[n + 1]]

    def _add_source(self) -> Work[None]:
        yield from self.clear()
        self._expander = LayerExpander(self)
        yield from self._expander.open_up(self._barriers)
        start = self.index(self._source)
        self._queue[0] = start
        self._expander.flags[start] = False
        self.flat[start] = 0
        self._starts.extend((0, 1))

    @property
    def depth(self) -> int:
        """Return the newest layer. Once the queue has run empty, that is the first empty one."""
        return len(self._starts) - 2

    def is_short_of(self, square: Square, depth: int) -> bool:
        """Say whether it is sure by now that a search for `square` goes on past layer `depth`."""
        if depth >= self.depth:
            return False
        distance = int(self.distances[square])
        return distance == UNREACHED or distance > depth

    def reached(self, depth: int) -> int:
        """Count the squares in the layers up to and including `depth`."""
        return self._starts[depth + 1]

    def layer(self, depth: int) -> IntArray:
        return self._queue[self._starts[depth] : self._starts[depth + 1]]

    def origins(self, depth: int) -> IntArray:
        """Return the squares whose moves make layer `depth`, in the order of the queue."""
        return self.layer(depth - 1)

    def layer_sizes(self, depth: int) -> IntArray:
        """Return the sizes of the layers up to and including `depth`."""
        return np.diff(self._starts[: depth + 2])

    def spread(self, until: Square | None = None) -> Work[None]:
        """Add layers until one holds `until`, or the queue runs empty. It can be resumed.

        The three ways to expand a layer find the same squares. Each is the quickest at some width.
        """
        if not self._starts:
            yield from self._add_source()
        goal = 0 if until is None else self.index(until)  # 0 is border, and never reached
        frontier = self.layer(self.depth).astype(np.intp)
        distance = self.flat.data  # a memoryview, which is quick to index
        while frontier.size and distance[goal] == UNREACHED:
            if frontier.size < NARROW:
                found, layer_ends = self._expander.square_by_square(frontier.tolist(), goal)
                frontier = self._add_layers(np.array(found, dtype=np.intp), layer_ends)
                is_in_a_corridor = len(layer_ends) == NARROW_LAYERS_PER_BATCH  # it never widened
                if is_in_a_corridor:
                    yield from self._expander.rule_out_moves()
            elif frontier.size < WIDE or self._keep_order:
                frontier = self._add_layer(self._expander.all_at_once(frontier, self._keep_order))
            else:
                frontier = self._add_layer(self._expander.move_by_move(frontier))
            share_reached = self._starts[-1] / self._queue.size
            yield share_reached

    def _add_layers(self, squares: IntArray, ends: list[int]) -> IntArray:
        """Add several layers, and return the last of them."""
        tail = self._starts[-1]
        sizes = np.diff([0, *ends])
        self.flat[squares] = self.depth + np.arange(1, len(ends) + 1).repeat(sizes)
        self._queue[tail : tail + squares.size] = squares
        self._starts.extend([tail + end for end in ends])
        return squares[squares.size - sizes[-1] :]

    def _add_layer(self, squares: IntArray) -> IntArray:
        starts = self._starts
        self.flat[squares] = len(starts) - 1  # the new layer's depth
        starts.append(starts[-1] + squares.size)
        self._queue[starts[-2] : starts[-1]] = squares
        return squares

    def first_moves(self, origins: IntArray, depth: int) -> tuple[IntArray, IntArray]:
        """Return the parents and children among the moves from `origins` into layer `depth`."""
        targets = np.add.outer(origins, self.offsets).ravel()
        moves = np.flatnonzero(self.flat[targets] == depth)
        children, first = np.unique(targets[moves], return_index=True)
        return origins[moves[first] // len(self.offsets)], children

    def parent(self, square: Square) -> Square:
        """Return the square from which the search reached this one."""
        return self.square(self._parent(self.index(square)))

    def path_to(self, square: Square) -> list[Square]:
        """Return the path from the source to a reached square, by way of its parents."""
        source = self.index(self._source)
        path = [self.index(square)]
        while path[-1] != source:
            path.append(self._parent(path[-1]))
        return [self.square(index) for index in reversed(path)]

    def _parent(self, index: int) -> int:
        distance = self.flat.data
        depth = distance[index] - 1
        origins = [index - offset for offset in self.offsets if distance[index - offset] == depth]
        return self._first_in_queue(origins)

    def _first_in_queue(self, squares: list[int]) -> int:
        def place_in_queue(square: int) -> int:
            depth = self.flat.data[square]
            return self._starts[depth] + int((self.layer(depth) == square).argmax())

        return squares[0] if len(squares) == 1 else min(squares, key=place_in_queue)

    def enqueued_before(self, destination: Square) -> int:
        """Count the squares that BFS has enqueued by the time `destination` is dequeued."""
        finish(self.spread(until=destination))
        depth = int(self.distances[destination])
        if depth == UNREACHED:
            return self.reached(self.depth)
        layer = self.layer(depth)
        # The squares ahead of it in its layer have enqueued part of the next layer.
        ahead = layer[: np.argmax(layer == self.index(destination))]
        targets = np.unique(np.add.outer(ahead, self.offsets))
        in_next_layer = self._expander.flags[targets] | (self.flat[targets] == depth + 1)
        return self.reached(depth) + int(in_next_layer.sum())
