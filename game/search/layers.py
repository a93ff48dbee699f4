"""The engine is breadth-first search, one layer at a time.

`DistanceGrid` lays the board out flat, so that a square is an index and a move is an offset to add
to it. `LayerExpander` gets from one layer to the next, and `LayerSearch` keeps the layers. A layer
is narrow if it has few squares. `costs.py` extends the search to boards with mud.

A function that returns `Work` is a generator. It yields its progress, from 0 to 1, wherever the
window may pause it to draw.
"""

from array import array

import numpy as np

from game.board import BoolGrid, IntArray, MoveSet, Square
from game.search.work import FRESH_BYTES, Work, fill, finish

UNREACHED = -1
BORDER = 2  # squares: no move overshoots the board by more
NEVER_REACHED = 0  # the index of a square in the border
NARROW = 24  # squares in a layer: under this, NumPy's calls cost more than they save
WIDE = 250  # squares in a layer: over this, trying one move at a time beats weeding out duplicates
NARROW_LAYERS_PER_BATCH = 250  # handled in plain Python between two pauses
VISITED = np.array(False)  # NumPy assigns an array faster than a plain False


class DistanceGrid:
    """The distances from the source in one flat array, with a border round the board.

    A square is one index and a move is one offset to add to it. The border absorbs
    every move that leaves the board, so no search needs a bounds check.
    """

    def __init__(self, shape: tuple[int, int], moves: MoveSet) -> None:
        rows, cols = shape
        self.stride = cols + 2 * BORDER
        self.offsets = [down * self.stride + over for down, over in moves.deltas]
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
    """Three ways to get from one layer, the frontier, to the next. All keep `unvisited` up to date.

    They find the same squares, and which is fastest depends on how wide the layer is. A square's
    move is dead if it lands on a barrier, the border or a visited square. Otherwise it is live.
    """

    def __init__(self, grid: DistanceGrid) -> None:
        self._offsets = grid.offsets
        self._longest_offset = max(map(abs, grid.offsets))
        # `unvisited` is True for each open square that is not yet enqueued. It has padding
        # in front, so that a view of it can start at a negative offset.
        self._padded = np.empty(self._longest_offset + grid.flat.size, dtype=bool)
        self.unvisited = self._padded[self._longest_offset :]
        self._on_board = grid.without_border(self.unvisited)

        # For `move_by_move`: a view for each move, where landing[n] is unvisited[n + offset].
        self._landings = []
        for offset in grid.offsets:
            landing = self._padded[self._longest_offset + offset :]
            self._landings.append((landing, np.array(offset)))

        # For `all_at_once`. It writes only on new squares, whose distances are set just after.
        self._scratch = grid.flat
        self._offset_column = np.array(grid.offsets)[:, np.newaxis]

        # For `square_by_square`. Until `rule_out_moves` fills these in, every move is live.
        self._dead_moves = np.broadcast_to(np.uint8(0), grid.flat.size)  # a bit for each move
        self._live_offsets = [tuple(grid.offsets)]  # indexed by those bits
        self.has_ruled_out_moves = False

    def open_up(self, barriers: BoolGrid) -> Work[None]:
        """Flag the open squares. Run this first."""
        yield from fill(self._padded, False)
        rows = FRESH_BYTES // barriers.shape[1]
        for top in range(0, len(barriers), rows):
            np.logical_not(barriers[top : top + rows], out=self._on_board[top : top + rows])
            yield 0.0

    def square_by_square(self, frontier: list[int], goal: int) -> tuple[list[int], list[int]]:
        """Run textbook BFS from `frontier`, for a batch of narrow layers or until `goal` is found.

        Return the new squares in order, and the position in that list at which each layer ends.
        """
        unvisited = self.unvisited.data  # a memoryview, which is quicker to index than an array
        dead_moves = self._dead_moves.data
        live_offsets = self._live_offsets
        goal_is_open = unvisited[goal]  # False if it is a barrier, which is never found

        found: list[int] = []
        layer_ends = []
        layer_start = 0
        for _ in range(NARROW_LAYERS_PER_BATCH):
            for square in frontier:
                for offset in live_offsets[dead_moves[square]]:  # its moves that are not dead
                    neighbour = square + offset
                    if unvisited[neighbour]:
                        unvisited[neighbour] = False
                        found.append(neighbour)
            frontier = found[layer_start:]
            layer_start = len(found)
            layer_ends.append(layer_start)  # this layer ends where the next one starts
            has_found_goal = goal_is_open and not unvisited[goal]
            if has_found_goal or not frontier or len(frontier) >= NARROW:
                break
        return found, layer_ends

    def rule_out_moves(self) -> Work[None]:
        """Note each square's dead moves, so that `square_by_square` need not try them.

        This pays in corridors, where most moves are dead. Each square gets a byte, in which
        bit n is 1 if its move n is dead.
        """
        dead_moves = np.empty(self.unvisited.size, dtype=np.uint8)
        yield from fill(dead_moves, 0)
        # Leave out the last squares. They are border, and their moves would leave the array.
        in_bounds = dead_moves[: -self._longest_offset]
        batch_size = FRESH_BYTES  # as much as can be written between two pauses
        for start in range(0, dead_moves.size, batch_size):
            batch = in_bounds[start : start + batch_size]
            for bit, (lands_on_unvisited, _offset) in enumerate(self._landings):
                is_dead = ~lands_on_unvisited[start : start + batch.size]
                batch |= is_dead.view(np.uint8) * np.uint8(1 << bit)
            yield 0.0
        self._dead_moves = dead_moves
        self._live_offsets = _live_offsets_table(self._offsets)
        self.has_ruled_out_moves = True

    def all_at_once(self, frontier: IntArray, keep_order: bool) -> IntArray:
        """Return the next layer, by making every move from `frontier` in one array.

        With `keep_order`, its squares come in the order in which textbook BFS enqueues them.
        """
        neighbours = self._offset_column + frontier  # a row for each move, a column for each square
        neighbours = neighbours.ravel("F" if keep_order else "C")  # "F" reads it column by column
        found = neighbours[self.unvisited.take(neighbours).nonzero()]
        # Remove duplicates, faster than np.unique. Each item of `found` writes its position on its
        # square. The last write wins, so just one item for each square reads its own position back.
        positions = np.arange(found.size, dtype=np.int32)
        if keep_order:
            self._scratch[found[::-1]] = positions[::-1]  # backwards, so that the first item wins
        else:
            self._scratch[found] = positions
        next_layer: IntArray = found[(self._scratch.take(found) == positions).nonzero()]
        self.unvisited[next_layer] = VISITED
        return next_layer

    def move_by_move(self, frontier: IntArray) -> IntArray:
        """One move takes different squares to different squares, so there are no duplicates."""
        found = []
        for landing, offset in self._landings:
            (movers,) = landing.take(frontier).nonzero()
            if movers.size:
                origins = frontier.take(movers)
                landing[origins] = VISITED
                origins += offset
                found.append(origins)
        return np.concatenate(found) if found else frontier[:0]


def _live_offsets_table(offsets: list[int]) -> list[tuple[int, ...]]:
    """Return a table in which item n holds the offsets whose bits in the number n are 0."""
    table: list[tuple[int, ...]] = [()]
    for offset in offsets:  # each move doubles the table: first with its bit 0, and then 1
        table = [(*live, offset) for live in table] + table
    return table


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
        self._expander.unvisited[start] = False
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
        """Add layers until one holds `until`, or the queue runs empty. It can be resumed."""
        if not self._starts:  # there is no layer yet
            yield from self._add_source()
        goal = NEVER_REACHED if until is None else self.index(until)
        frontier = self.layer(self.depth).astype(np.intp)  # the newest layer
        distance = self.flat.data  # a memoryview, which is quick to index
        while frontier.size and distance[goal] == UNREACHED:
            if frontier.size < NARROW:  # choose the quickest way for a layer of this width
                found, layer_ends = self._expander.square_by_square(frontier.tolist(), goal)
                frontier = self._add_layers(np.array(found, dtype=np.intp), layer_ends)
                is_in_a_corridor = len(layer_ends) == NARROW_LAYERS_PER_BATCH  # it never widened
                if is_in_a_corridor and not self._expander.has_ruled_out_moves:
                    yield from self._expander.rule_out_moves()
            elif frontier.size < WIDE or self._keep_order:  # `move_by_move` loses the order
                frontier = self._add_layer(self._expander.all_at_once(frontier, self._keep_order))
            else:
                frontier = self._add_layer(self._expander.move_by_move(frontier))
            squares_reached = self._starts[-1]  # where the next layer will start in the queue
            yield squares_reached / self._queue.size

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
        in_next_layer = self._expander.unvisited[targets] | (self.flat[targets] == depth + 1)
        return self.reached(depth) + int(in_next_layer.sum())
