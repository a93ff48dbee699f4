"""The engine is breadth-first search, one layer at a time.

`DistanceGrid` lays the board out flat, so that a square is an index and a move is an offset to add
to it. `LayerExpander` gets from one layer to the next, and `LayerSearch` keeps the layers. A layer
is narrow if it has so few squares that plain Python is quicker than NumPy, and otherwise wide.
A function that returns `Work` yields its progress, from 0 to 1, so that the window can draw.
"""

from array import array

import numpy as np

from game.board import BoolGrid, IntArray, MoveSet, Square
from game.search.work import FRESH_BYTES, Work, fill, finish

UNREACHED = -1
BORDER = 2  # squares: no move overshoots the board by more
UNREACHABLE_SQUARE = 0  # the index of a square in the border
MIN_SQUARES_FOR_NUMPY = 24  # in a layer: with fewer, NumPy's calls cost more than they save
MIN_SQUARES_FOR_MOVE_BY_MOVE = 250  # in a layer: with fewer, removing duplicates is quicker
SQUARES_PER_BATCH = FRESH_BYTES  # handled by NumPy between two pauses, at a byte for each square
NARROW_LAYERS_PER_BATCH = 250  # handled in plain Python between two pauses
FALSE = np.array(False)  # NumPy assigns this faster than a plain False


class DistanceGrid:
    """The distances from the source in one flat array. A border saves any bounds check."""

    def __init__(self, shape: tuple[int, int], moves: MoveSet) -> None:
        rows, cols = shape
        self.stride = cols + 2 * BORDER  # the length of one row, with the border
        self.offsets = [down * self.stride + over for down, over in moves.deltas]
        self.flat_distances = np.empty((rows + 2 * BORDER) * self.stride, dtype=np.int32)
        self.distances: IntArray = self.without_border(self.flat_distances)

    def clear(self) -> Work[None]:
        """Mark every square as unreached. Run this first."""
        return fill(self.flat_distances, UNREACHED)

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
    """Gets from one layer, the frontier, to the next, and keeps `unvisited` up to date.

    Which way is fastest depends on how wide the layer is. They all find the same squares.
    """

    def __init__(self, grid: DistanceGrid) -> None:
        self._offsets = grid.offsets  # one for each move
        self._offsets_as_column = np.array(grid.offsets)[:, np.newaxis]
        # Removing duplicates needs a slot for each square. To save memory it borrows the distances.
        # That is safe, as it writes only on new squares, which are given their distances next.
        self._slots = grid.flat_distances
        square_count = grid.flat_distances.size

        # `unvisited` is True for each open square that is not yet enqueued. A wide layer tests a
        # move for all its squares at once, in a view of `unvisited` that is shifted by the move's
        # offset. Offsets can be negative, so there is padding before square 0.
        self._longest_offset = max(map(abs, grid.offsets))
        self._padded = np.empty(self._longest_offset + square_count, dtype=bool)
        self.unvisited = self._padded[self._longest_offset :]
        self._unvisited_grid = grid.without_border(self.unvisited)  # the same flags, by (row, col)
        self._offsets_and_views = [
            (np.array(offset), self._unvisited_shifted_by(offset)) for offset in grid.offsets
        ]

        # A square's mask has a bit for each move that is known to be blocked. At first none is.
        self._blocked_masks = np.broadcast_to(np.uint8(0), square_count)  # all 0, in no memory
        self._offsets_by_mask = [tuple(grid.offsets)]  # the moves to try: with mask 0, all of them
        self.knows_blocked_moves = False

    def _unvisited_shifted_by(self, offset: int) -> BoolGrid:
        """Return a shifted view, in which view[square] is unvisited[square + offset]."""
        return self._padded[self._longest_offset + offset :]

    def note_open_squares(self, barriers: BoolGrid) -> Work[None]:
        """Flag the open squares. Run this first."""
        yield from fill(self._padded, False)
        rows = SQUARES_PER_BATCH // barriers.shape[1]
        for top in range(0, len(barriers), rows):
            np.logical_not(barriers[top : top + rows], out=self._unvisited_grid[top : top + rows])
            yield 0.0

    def narrow_layers(self, frontier: list[int], goal: int) -> tuple[list[int], list[int]]:
        """Run textbook BFS for many layers, until one is wide or empty, or `goal` is found.

        Return the new squares in order, and the position in that list at which each layer ends.
        """
        unvisited = self.unvisited.data  # a memoryview, which is quicker to index than an array
        mask_of = self._blocked_masks.data  # a square's mask has a bit for each blocked move
        offsets_by_mask = self._offsets_by_mask  # for each mask, the moves that are worth trying
        goal_is_open = unvisited[goal]  # or else a barrier would look like a found goal

        found: list[int] = []
        layer_ends = []
        layer_start = 0
        for _ in range(NARROW_LAYERS_PER_BATCH):
            for square in frontier:
                for offset in offsets_by_mask[mask_of[square]]:
                    neighbour = square + offset
                    if unvisited[neighbour]:
                        unvisited[neighbour] = False
                        found.append(neighbour)
            frontier = found[layer_start:]
            layer_start = len(found)
            layer_ends.append(layer_start)  # this layer ends where the next one starts
            has_found_goal = goal_is_open and not unvisited[goal]
            if has_found_goal or not frontier or len(frontier) >= MIN_SQUARES_FOR_NUMPY:
                break
        return found, layer_ends

    def note_blocked_moves(self) -> Work[None]:
        """Give each square a bit mask of the moves that `narrow_layers` need not try.

        Bit n is 1 if move n lands on a barrier, the border or a square that is visited already.
        """
        masks = np.empty(self.unvisited.size, dtype=np.uint8)
        yield from fill(masks, 0)
        end = masks.size - self._longest_offset  # moves from later squares would leave the array
        for start in range(0, end, SQUARES_PER_BATCH):
            batch = slice(start, min(start + SQUARES_PER_BATCH, end))
            for bit, offset in enumerate(self._offsets):
                is_target_unvisited = self._unvisited_shifted_by(offset)[batch]
                is_blocked = ~is_target_unvisited
                masks[batch] |= is_blocked.view(np.uint8) * np.uint8(1 << bit)  # True is 1
            yield 0.0  # a pause for the window to draw
        self._blocked_masks = masks
        self._offsets_by_mask = _offsets_by_mask(self._offsets)
        self.knows_blocked_moves = True

    def next_layer(self, frontier: IntArray, keep_order: bool) -> IntArray:
        """Return the next layer, by NumPy. With `keep_order`, it is in textbook BFS's order."""
        if frontier.size >= MIN_SQUARES_FOR_MOVE_BY_MOVE and not keep_order:
            return self._move_by_move(frontier)
        # a row for each move, a column for each square
        neighbours = self._offsets_as_column + frontier
        neighbours = neighbours.ravel("F" if keep_order else "C")  # "F" reads it column by column
        is_new = self.unvisited.take(neighbours)  # a quicker unvisited[neighbours]
        layer = self._without_duplicates(neighbours[is_new.nonzero()], keep_order)
        self.unvisited[layer] = FALSE
        return layer

    def _without_duplicates(self, squares: IntArray, keep_first: bool) -> IntArray:
        """Keep one copy of each new square. This is faster than np.unique.

        Each item writes its position in its square's slot, and is kept if it reads that back.
        So the squares [7, 9, 7] write [0, 1, 2] and read [2, 1, 2], which drops the first 7.
        """
        positions = np.arange(squares.size, dtype=np.int32)
        if keep_first:
            self._slots[squares[::-1]] = positions[::-1]  # backwards, as the last write wins
        else:
            self._slots[squares] = positions
        is_kept = self._slots.take(squares) == positions
        kept: IntArray = squares[is_kept.nonzero()]
        return kept

    def _move_by_move(self, frontier: IntArray) -> IntArray:
        """One move takes different squares to different squares, so there are no duplicates."""
        found = []
        for offset, unvisited_after_move in self._offsets_and_views:
            (can_move,) = unvisited_after_move.take(frontier).nonzero()  # places in `frontier`
            if can_move.size:
                squares = frontier.take(can_move)
                unvisited_after_move[squares] = FALSE
                squares += offset
                found.append(squares)
        return np.concatenate(found) if found else frontier[:0]


def _offsets_by_mask(offsets: list[int]) -> list[tuple[int, ...]]:
    """List the offsets whose bits are 0 in each mask: [a, b] -> [(a, b), (b,), (a,), ()]."""
    table: list[tuple[int, ...]] = [()]
    for offset in offsets:  # each move doubles the table: first with its bit 0, and then 1
        table = [(*earlier, offset) for earlier in table] + table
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
        self._layer_starts = array("i")  # layer n is queue[starts[n] : starts[n + 1]]

    def _add_source(self) -> Work[None]:
        yield from self.clear()
        self._expander = LayerExpander(self)
        yield from self._expander.note_open_squares(self._barriers)
        start = self.index(self._source)
        self._queue[0] = start
        self._expander.unvisited[start] = False
        self.flat_distances[start] = 0
        self._layer_starts.extend((0, 1))

    @property
    def depth(self) -> int:
        """Return the newest layer. Once the queue has run empty, that is the first empty one."""
        return len(self._layer_starts) - 2

    def is_short_of(self, square: Square, depth: int) -> bool:
        """Say whether it is sure by now that a search for `square` goes on past layer `depth`."""
        if depth >= self.depth:
            return False
        distance = int(self.distances[square])
        return distance == UNREACHED or distance > depth

    def reached(self, depth: int) -> int:
        """Count the squares in the layers up to and including `depth`."""
        return self._layer_starts[depth + 1]

    def layer(self, depth: int) -> IntArray:
        return self._queue[self._layer_starts[depth] : self._layer_starts[depth + 1]]

    def origins(self, depth: int) -> IntArray:
        """Return the squares whose moves make layer `depth`, in the order of the queue."""
        return self.layer(depth - 1)

    def layer_sizes(self, depth: int) -> IntArray:
        """Return the sizes of the layers up to and including `depth`."""
        return np.diff(self._layer_starts[: depth + 2])

    def spread(self, until: Square | None = None) -> Work[None]:
        """Add layers until one holds `until`, or the queue runs empty. Yield the progress."""
        if not self._layer_starts:  # there is no layer yet
            yield from self._add_source()
        goal = UNREACHABLE_SQUARE if until is None else self.index(until)
        frontier = self.layer(self.depth).astype(np.intp)  # the newest layer
        distance = self.flat_distances.data  # a memoryview, which is quick to index
        while frontier.size and distance[goal] == UNREACHED:
            if frontier.size < MIN_SQUARES_FOR_NUMPY:  # use plain Python, for many layers at once
                frontier = yield from self._add_narrow_layers(frontier, goal)
            else:
                frontier = self._expander.next_layer(frontier, self._keep_order)
                self._add_layer(frontier)
            enqueued_count = self._layer_starts[-1]
            yield enqueued_count / self._queue.size

    def _add_narrow_layers(self, frontier: IntArray, goal: int) -> Work[IntArray]:
        """Add a batch of layers, and return the last of them."""
        squares, layer_ends = self._expander.narrow_layers(frontier.tolist(), goal)
        self._add_layers(np.array(squares, dtype=np.intp), layer_ends)
        is_in_a_corridor = len(layer_ends) == NARROW_LAYERS_PER_BATCH  # no layer was wide
        if is_in_a_corridor and not self._expander.knows_blocked_moves:  # most moves are blocked
            yield from self._expander.note_blocked_moves()
        return self.layer(self.depth).astype(np.intp)

    def _add_layers(self, squares: IntArray, layer_ends: list[int]) -> None:
        """Enqueue the squares of several layers, and write their distances."""
        queue_length = self._layer_starts[-1]
        sizes = np.diff([0, *layer_ends])
        self.flat_distances[squares] = self.depth + np.arange(1, len(sizes) + 1).repeat(sizes)
        self._queue[queue_length : queue_length + squares.size] = squares
        self._layer_starts.extend([queue_length + end for end in layer_ends])

    def _add_layer(self, squares: IntArray) -> None:
        starts = self._layer_starts
        self.flat_distances[squares] = len(starts) - 1  # the new layer's depth
        starts.append(starts[-1] + squares.size)
        self._queue[starts[-2] : starts[-1]] = squares

    def first_moves(self, origins: IntArray, depth: int) -> tuple[IntArray, IntArray]:
        """Return the parents and children among the moves from `origins` into layer `depth`."""
        targets = np.add.outer(origins, self.offsets).ravel()
        moves = np.flatnonzero(self.flat_distances[targets] == depth)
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
        distance = self.flat_distances.data
        depth = distance[index] - 1
        origins = [index - offset for offset in self.offsets if distance[index - offset] == depth]
        return self._first_in_queue(origins)

    def _first_in_queue(self, squares: list[int]) -> int:
        def place_in_queue(square: int) -> int:
            depth = self.flat_distances.data[square]
            return self._layer_starts[depth] + int((self.layer(depth) == square).argmax())

        return squares[0] if len(squares) == 1 else min(squares, key=place_in_queue)

    def enqueued_before(self, destination: Square) -> int:
        """Count the squares that BFS has enqueued by the time `destination` is dequeued."""
        finish(self.spread(until=destination))
        depth = int(self.distances[destination])
        if depth == UNREACHED:
            return self.reached(self.depth)
        layer = self.layer(depth)
        # The squares ahead of the destination in its layer have enqueued part of the next layer.
        place = np.argmax(layer == self.index(destination))  # the first True
        neighbours = np.unique(np.add.outer(layer[:place], self.offsets))  # each square + each move
        # The search may or may not have made the next layer by now.
        is_unvisited = self._expander.unvisited[neighbours]
        is_in_next_layer = is_unvisited | (self.flat_distances[neighbours] == depth + 1)
        return self.reached(depth) + int(is_in_next_layer.sum())
