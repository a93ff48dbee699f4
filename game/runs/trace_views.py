"""Lays a trace out for any state: its numbers and parents on the board, and its queue as cards."""

from collections.abc import Mapping

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import QueueMethod
from game.runs.queues import REPEAT_NOTE, Arrival, Card, Ends, Queue, cards_of
from game.runs.scene import Improvement, Numbers
from game.search import UNREACHED
from game.search.trace import NO_ENTRY, Order, SearchState, Side, Trace
from game.search.work import Work

ESTIMATES_BETWEEN_PAUSES = 1000
SIDE_NAMES = {Side.SOURCE: "From the source", Side.DESTINATION: "From the destination"}
ENDS = {Order.OLDEST: Ends.QUEUE, Order.NEWEST: Ends.STACK, Order.PRIORITY: Ends.SORTED}


class TraceGrids:
    """What a trace says of each square, as grids the shape of the board. Run `fill` first."""

    def __init__(self, trace: Trace, method: QueueMethod) -> None:
        self._trace = trace
        self._method = method
        self.first_entries: IntArray = np.full(trace.board.shape, NO_ENTRY, dtype=np.int32)
        self._estimates: IntArray | None = None

    def fill(self) -> Work[None]:
        trace = self._trace
        board = trace.board
        first = self.first_entries
        rows, cols = trace.squares(slice(None, None, -1)).T  # going backwards, the first stays
        first[rows, cols] = np.arange(rows.size)[::-1]
        yield 1.0
        # NO_ENTRY indexes the last item, so that is what a square that was never enqueued gets.
        self._first_distances = np.append(trace.distances, np.int32(UNREACHED))[first]
        self._from_destination = None
        if trace.two_sided:
            self._from_destination = np.append(trace.sides, Side.SOURCE)[first] == Side.DESTINATION
        if estimate := self._method.estimate:
            self._estimates = np.zeros(board.shape, dtype=np.int32)
            for number, square in enumerate(zip(trace.rows, trace.cols, strict=True)):
                self._estimates[square] = estimate(board.moves, square, board.destination)
                if number % ESTIMATES_BETWEEN_PAUSES == 0:
                    yield 1.0

    def entry_on(self, square: Square, count: int) -> int:
        """Return this square's best entry among the first `count` entries, or NO_ENTRY."""
        improved = self._improved_among(count)
        better = improved[(self._trace.squares(improved) == square).all(axis=1)]
        number = int(better[-1] if better.size else self.first_entries[square])
        return number if number < count else NO_ENTRY

    def numbers(self, now: SearchState, new_entries: int) -> Numbers:
        """Return the distances so far. The last `new_entries` entries came with this step."""
        distances = self._first_distances
        improved = self._improved_among(now.distances_set)
        if improved.size:
            distances = distances.copy()
            rows, cols = self._trace.squares(improved).T
            distances[rows, cols] = np.asarray(self._trace.distances)[improved]
        return Numbers(
            distances,
            self.first_entries,
            now.enqueued - 1,
            new_entries,
            self._estimates,
            self._from_destination,
            only_estimates=not self._method.counts_distance,
        )

    def entries_with_parents(self, now: SearchState) -> IntArray:
        """Return the entries that have a parent by now, without those that have been replaced."""
        trace = self._trace
        has_parent = np.asarray(trace.parents)[: now.parents_set] != NO_ENTRY
        replacements = self._improved_among(now.parents_set).size
        has_parent[np.asarray(trace.replaced)[:replacements]] = False
        return np.flatnonzero(has_parent)

    def improvements(self, now: SearchState) -> list[Improvement]:
        """Return the distances that this step has improved so far."""
        trace = self._trace
        first = self._improved_among(trace.enqueued_in(now.step).start).size
        stop = self._improved_among(now.distances_set).size
        improvements = []
        for old in map(trace.entry, trace.replaced[first:stop]):
            parent = trace.entry(old.parent).square if self._method.walks_back else None
            improvements.append(Improvement(old.square, old.distance, parent))
        return improvements

    def _improved_among(self, count: int) -> IntArray:
        """Return those of the first `count` entries that replaced an entry, in their order."""
        improved = np.asarray(self._trace.improved)
        return improved[: np.searchsorted(improved, count)]


class TraceQueues:
    """Makes the queue of each side of a search, as it changes from one state to another."""

    def __init__(self, trace: Trace, method: QueueMethod, first_entries: IntArray) -> None:
        self._trace = trace
        self._method = method
        self._first_entries = first_entries
        self._replaced_by = dict(zip(trace.improved, trace.replaced, strict=True))

    def between(
        self, before: SearchState, now: SearchState, sets_off: Mapping[int, float]
    ) -> list[Queue]:
        """Return a queue for each side. `sets_off` says when each new entry's card moves."""
        sides: list[Side | None] = [*Side] if self._trace.two_sided else [None]
        return [self._queue(side, before, now, sets_off) for side in sides]

    def _queue(
        self,
        side: Side | None,
        before: SearchState,
        now: SearchState,
        sets_off: Mapping[int, float],
    ) -> Queue:
        trace = self._trace
        entries = trace.queue(now, side)
        entries_before = trace.queue(before, side)

        arrivals = []
        improved = []
        for number in range(before.enqueued, now.enqueued):
            if number in self._replaced_by:
                # It starts in the place of the card that it replaces, so that it moves forward.
                entries_before[entries_before == self._replaced_by[number]] = number
                improved.append(self._card(number))
            elif side in (None, trace.sides[number]):
                arrivals.append(Arrival(self._card(number), sets_off.get(number, 0.0)))

        waiting = cards_of(entries, self._card)
        made = {card.number: card for card in waiting.cards}  # most were in the queue before too
        waiting_before = cards_of(entries_before, lambda n: made.get(n) or self._card(n))

        current = None
        dequeued: tuple[Card, ...] = ()
        if now.step > 0 and side in (None, trace.current(now.step).side):
            current = self._card(trace.current(now.step).number)
            if current.number in entries_before and current.number not in entries:
                dequeued = (current,)
        shows_current = not self._method.backtracks  # DFS's current square is still on its stack
        return Queue(
            self._caption(side, now),
            waiting,
            ENDS[trace.order],
            from_destination=side is Side.DESTINATION,
            shows_current=shows_current,
            current=current if shows_current else None,
            before=waiting_before,
            left=dequeued,
            arrivals=tuple(arrivals),
            improved=tuple(improved),
        )

    def _caption(self, side: Side | None, now: SearchState) -> str:
        if side is not None:
            return SIDE_NAMES[side]
        if self._trace.order is Order.NEWEST:
            return "Stack"
        if self._trace.order is Order.PRIORITY:
            return f"Queue, {self._method.order_in_words}"
        if self._method.mistaken:
            return f"Queue ({now.enqueued:,} enqueued so far)"
        return "Queue"

    def _card(self, number: int) -> Card:
        entry = self._trace.entry(number)
        is_first = self._first_entries[entry.square] == number
        is_repeat = not is_first and number not in self._replaced_by
        if self._trace.order is Order.PRIORITY:
            note = f"{self._method.priority} {self._trace.priorities[number]:,g}"
        elif is_repeat:
            note = REPEAT_NOTE
        elif self._method.has_layers:
            note = f"layer {entry.distance:,}"
        else:
            note = f"depth {entry.distance:,}"
        # A stack has no layers, and a layer's colour would say that the square has been popped.
        layer = None if self._method.has_stack else entry.distance
        return Card(name_of(entry.square), note, entry.square, layer, number, is_repeat)
