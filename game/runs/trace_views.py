"""Lays a trace out for any step: its numbers on the board, and its queue in the panel."""

from itertools import groupby

import numpy as np

from game.board import IntArray
from game.methods import QueueMethod
from game.runs.report import Queue, QueuePart
from game.runs.scene import Numbers
from game.search import UNREACHED
from game.search.trace import NO_ENTRY, Order, Side, Trace
from game.search.work import Work

BATCH = 1000  # This many estimates are worked out between two pauses.
MOST_CHIPS = 64  # No panel has room for more.


class TraceGrids:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self.first_entries: IntArray = np.full(trace.board.shape, NO_ENTRY, dtype=np.int32)
        self._estimates: IntArray | None = None

    def fill(self, method: QueueMethod) -> Work[None]:
        """Run this first."""
        trace, first = self._trace, self.first_entries
        self._only_estimates = not method.counts_distance
        rows, cols = trace.squares(slice(None, None, -1)).T  # Going backwards, the first stays.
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
        """Return the entry that stands for each square after `step`, if it has one by then."""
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
        """Put in each shorter way found by then, as its number or its value in `column`."""
        numbers = np.asarray(self._trace.replacements)
        numbers = numbers[numbers < self._trace.pushes(step)]
        if numbers.size:
            grid = grid.copy()
            rows, cols = self._trace.squares(numbers).T
            grid[rows, cols] = numbers if column is None else column[numbers]
        return grid


SIDE_NAMES = {Side.SOURCE: "From the source", Side.DESTINATION: "From the flag"}


class QueueBlocks:
    def __init__(self, trace: Trace, method: QueueMethod, first_entries: IntArray) -> None:
        self._trace, self._method, self._first_entries = trace, method, first_entries
        sides = Side if trace.two_sided else [None]
        self._fullest = {side: self._parts(trace.fullest_step(side), side) for side in sides}

    def after(self, step: int, needed: bool = True) -> tuple[Queue, ...]:
        """Return a queue for each side that the search has."""
        trace, method = self._trace, self._method
        if not needed:
            caption = "still waiting, and never needed"
        elif trace.order is Order.PRIORITY:
            caption = method.order_in_words
        else:
            caption = "newest first" if trace.order is Order.NEWEST else "front first"
        if method.mistaken:
            caption += f" · {trace.pushes(step):,} pushed"
        only = "Stack" if trace.order is Order.NEWEST else "Queue"
        return tuple(
            Queue(
                f"{only if side is None else SIDE_NAMES[side]}, {caption}",
                self._parts(step, side),
                needed,
                rows=3 if side is None else 2,
                from_flag=side is Side.DESTINATION,
                joined=side is Side.DESTINATION,
                fullest=fullest,
            )
            for side, fullest in self._fullest.items()
        )

    def _parts(self, step: int, side: Side | None) -> list[QueuePart]:
        """Return the front of the queue, split where the layer or the priority changes."""
        trace, waiting = self._trace, self._trace.waiting(step, side)
        front = waiting[:MOST_CHIPS]
        repeated = self._first_entries[tuple(trace.squares(front).T)] != front
        repeated &= ~np.isin(front, trace.replacements)
        entries = zip(front.tolist(), repeated.tolist(), strict=True)
        parts = []
        for label, group in groupby(entries, lambda entry: self._label(entry[0])):
            chips = [(f"{trace.rows[n]},{trace.cols[n]}", again) for n, again in group]
            parts.append(QueuePart(label, chips, len(chips)))
        if waiting.size > MOST_CHIPS:  # The last part stands for all the rest.
            parts[-1] = parts[-1]._replace(size=parts[-1].size + waiting.size - MOST_CHIPS)
        return parts

    def _label(self, number: int) -> str:
        """Name the part of the queue that this entry belongs in."""
        trace, method = self._trace, self._method
        if trace.order is Order.PRIORITY:
            return f"{method.priority} {trace.priorities[number]:,g}"
        return f"layer {trace.distances[number]:,}" if method.has_layers else "newest"
