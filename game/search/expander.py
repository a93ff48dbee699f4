"""The visited set, and three ways to get from one layer to the next.

They find the same squares. Which is fastest depends on how wide the layer is.
"""

import numpy as np

from game.board import BoolGrid, IntArray
from game.search.distance_grid import DistanceGrid
from game.search.work import FRESH_BYTES, Work, fill

NARROW = 24  # under this many squares a layer, NumPy's calls cost more than they save
WIDE = 800  # over this many, trying one move at a time beats weeding out duplicates
NARROW_BATCH = 250  # layers between two pauses


class LayerExpander:
    """Which squares are open and not yet queued, laid out like the distance grid."""

    def __init__(self, grid: DistanceGrid) -> None:
        self._offsets, self._scratch = grid.offsets, grid.flat
        self._offset_column = np.array(grid.offsets)[:, np.newaxis]
        self.flags = np.empty(grid.flat.size, dtype=bool)
        self._on_board = grid.without_border(self.flags)
        # A view for each move, shifted so that looking up a square gives where the move lands.
        self._reach = max(map(abs, grid.offsets))
        self._shifts = np.array(grid.offsets) + self._reach
        self._landings = [self.flags[shift:] for shift in self._shifts]
        # For each square, a bit for each move that is known to lead nowhere new.
        self._dead_moves = np.broadcast_to(np.uint8(0), grid.flat.size)
        self._live_offsets = [tuple(grid.offsets)]  # for each pattern of those bits

    def open_up(self, barriers: BoolGrid) -> Work[None]:
        """Run this first."""
        yield from fill(self.flags, False)
        rows = FRESH_BYTES // barriers.shape[1]
        for top in range(0, len(barriers), rows):
            np.logical_not(barriers[top : top + rows], out=self._on_board[top : top + rows])
            yield 0.0

    def square_by_square(self, frontier: list[int], goal: int) -> tuple[list[int], list[int]]:
        """Textbook BFS, for a batch of narrow layers: their squares, and where each one ends."""
        # Plain Python reads single items faster from an array's buffer than from the array.
        unseen, dead_moves = self.flags.data, self._dead_moves.data
        live_offsets = self._live_offsets
        found: list[int] = []
        ends, end, goal_before = [], 0, unseen[goal]
        for _ in range(NARROW_BATCH):
            for square in frontier:
                for offset in live_offsets[dead_moves[square]]:
                    target = square + offset
                    if unseen[target]:
                        unseen[target] = False
                        found.append(target)
            frontier, end = found[end:], len(found)
            ends.append(end)
            if not 0 < len(frontier) < NARROW or unseen[goal] != goal_before:
                break
        return found, ends

    def rule_out_moves(self) -> Work[None]:
        """In a corridor most moves hit a wall. One pass over the board saves trying them."""
        if len(self._live_offsets) > 1:
            return
        dead_moves = np.empty(self.flags.size, dtype=np.uint8)
        yield from fill(dead_moves, 0)
        for start in range(0, dead_moves.size, FRESH_BYTES):
            squares = dead_moves[self._reach : -self._reach][start : start + FRESH_BYTES]
            for bit, landing in enumerate(self._landings):
                squares |= (~landing[start:][: squares.size]).view(np.uint8) * np.uint8(1 << bit)
            yield 0.0
        patterns: list[tuple[int, ...]] = [()]
        for offset in self._offsets:  # each move doubles the table: live first, then dead
            patterns = [(*live, offset) for live in patterns] + patterns
        self._dead_moves, self._live_offsets = dead_moves, patterns

    def all_at_once(self, frontier: IntArray, keep_order: bool) -> IntArray:
        """Every jump in one array, keeping one jump onto each unseen square."""
        jumps = self._offset_column + frontier  # a row for each move
        jumps = jumps.ravel("F" if keep_order else "C")
        targets = jumps[self.flags.take(jumps).nonzero()]
        # Each jump signs its square, and one signature stays. Signing backwards makes it the
        # first jump's. This is several times faster than np.unique, which sorts.
        signatures, order = np.arange(targets.size, dtype=np.int32), -1 if keep_order else 1
        self._scratch[targets[::order]] = signatures[::order]
        kept: IntArray = targets[(self._scratch.take(targets) == signatures).nonzero()]
        self.flags[kept] = False
        return kept

    def move_by_move(self, frontier: IntArray) -> IntArray:
        """One move takes different squares to different squares, so there are no duplicates."""
        frontier, origins = frontier - self._reach, []
        for landing in self._landings:
            jumping = frontier[landing.take(frontier).nonzero()]
            landing[jumping] = False
            origins.append(jumping)
        targets: IntArray = np.concatenate(origins) + self._shifts.repeat(list(map(len, origins)))
        return targets
