"""A trace laid out on its board, so that any step can be drawn without replaying the rest."""

import numpy as np

from game.board import IntArray
from game.methods import QueueMethod
from game.search import UNREACHED
from game.search.trace import NO_ENTRY, Trace
from game.search.work import Work
from game.state.scene import Numbers

BATCH = 1000  # estimates between two pauses


class TraceGrids:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self.first_entries: IntArray = np.full(trace.board.shape, NO_ENTRY, dtype=np.int32)
        self._estimates: IntArray | None = None

    def fill(self, method: QueueMethod) -> Work[None]:
        """Run this first."""
        trace, first = self._trace, self.first_entries
        self._only_estimates = not method.counts_distance
        rows, cols = trace.squares(slice(None, None, -1)).T  # backwards, so that the first stays
        first[rows, cols] = np.arange(rows.size)[::-1]
        yield 1.0
        # NO_ENTRY indexes the last item, so that is what a square that was never queued gets.
        self._distances = np.append(trace.distances, np.int32(UNREACHED))[first]
        self._from_flag = np.append(trace.sides, 0)[first] == 1 if trace.two_sided else None
        if estimate := method.estimate:
            self._estimates = np.zeros(first.shape, dtype=np.int32)
            for number, square in enumerate(zip(trace.rows, trace.cols, strict=True)):
                self._estimates[square] = estimate(square, trace.board.destination)
                if number % BATCH == 0:
                    yield 1.0

    def entries(self, step: int) -> IntArray:
        """For each square, the entry that stands for it after `step`, if it has one by then."""
        return self._updated(self.first_entries, step)

    def numbers(self, step: int, since: int) -> Numbers:
        trace = self._trace
        return Numbers(
            self._updated(self._distances, step, np.asarray(trace.distances)),
            self.first_entries,
            trace.pushes(step) - 1,
            trace.pushes(step) - trace.pushes(since),
            self._estimates,
            self._from_flag,
            only_estimates=self._only_estimates,
        )

    def _updated(self, grid: IntArray, step: int, column: IntArray | None = None) -> IntArray:
        """With each shorter way that has been found by then: its value in `column`, or number."""
        numbers = np.asarray(self._trace.replacements)
        numbers = numbers[numbers < self._trace.pushes(step)]
        if numbers.size:
            grid = grid.copy()
            rows, cols = self._trace.squares(numbers).T
            grid[rows, cols] = numbers if column is None else column[numbers]
        return grid
