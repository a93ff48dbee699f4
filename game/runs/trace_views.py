"""Turns a trace into what is drawn: numbers and parents on the board, and the queue as cards.

A trace is the record of a search. It has a numbered entry for each time that a square was enqueued.
An entry is improved if it replaces an earlier one for its square, with a smaller distance.
Bidirectional BFS is two-sided: one side searches from the source and one from the destination.
A share is a fraction of the time that a step's animation takes.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import QueueMethod
from game.runs.queues import REPEAT_NOTE, Arrival, Card, Queue, QueueKind, cards_of
from game.runs.scene import Improvement, Numbers
from game.runs.sweep import FLIGHT_SHARE, share_at_line
from game.search import UNREACHED
from game.search.trace import NO_ENTRY, Order, SearchState, Side, Trace
from game.search.work import Work

ESTIMATES_BETWEEN_PAUSES = 1000
FULL_PROGRESS = 1.0  # to yield once the search is over, so that its bar stays full
SIDE_NAMES = {Side.SOURCE: "From the source", Side.DESTINATION: "From the destination"}
QUEUE_KIND_BY_ORDER = {
    Order.OLDEST: QueueKind.QUEUE,
    Order.NEWEST: QueueKind.STACK,
    Order.PRIORITY: QueueKind.SORTED,
}


class TraceGrids:
    """What a trace says of each square, as grids the shape of the board. Run `fill` first."""

    def __init__(self, trace: Trace, method: QueueMethod) -> None:
        self._trace = trace
        self._method = method
        self.first_entries: IntArray = np.full(trace.board.shape, NO_ENTRY, dtype=np.int32)
        self._estimates: IntArray | None = None

    def fill(self) -> Work[None]:
        """Find each square's first entry, distance, side and estimate."""
        trace = self._trace
        # Write the entries from last to first. The last write wins, so each square gets its first.
        last_to_first = np.arange(trace.entry_count)[::-1]
        rows, cols = trace.squares(last_to_first).T
        self.first_entries[rows, cols] = last_to_first
        yield FULL_PROGRESS
        self._first_distances = self._grid_of(trace.distances, default=UNREACHED)
        self._from_destination = None
        if trace.two_sided:
            sides = self._grid_of(trace.sides, default=Side.SOURCE)
            self._from_destination = sides == Side.DESTINATION
        yield from self._fill_estimates()

    def _grid_of(self, value_of_entry: Sequence[int], default: int) -> IntArray:
        """Give each square the value of its first entry, or `default` if it has no entry."""
        # NO_ENTRY is -1, so it picks the item that is appended here.
        return np.append(value_of_entry, np.int32(default))[self.first_entries]

    def _fill_estimates(self) -> Work[None]:
        trace = self._trace
        board = trace.board
        if estimate := self._method.estimate:
            self._estimates = np.zeros(board.shape, dtype=np.int32)
            for number, square in enumerate(zip(trace.entry_rows, trace.entry_cols, strict=True)):
                self._estimates[square] = estimate(board.moves, square, board.destination)
                if number % ESTIMATES_BETWEEN_PAUSES == 0:
                    yield FULL_PROGRESS

    def latest_entry(self, square: Square, among_first: int) -> int:
        """Return the square's first entry or its last improvement, or else NO_ENTRY."""
        improved = self._improved_among_first(among_first)
        better = improved[(self._trace.squares(improved) == square).all(axis=1)]
        number = int(better[-1] if better.size else self.first_entries[square])
        return number if number < among_first else NO_ENTRY

    def numbers(self, state: SearchState, new_entry_count: int) -> Numbers:
        """Return the distances to show in this state. Those of the new entries are animated."""
        distances = self._first_distances
        # The code sets a distance one line before it enqueues, so `enqueued_count` would be late.
        improved = self._improved_among_first(state.distance_count)
        if improved.size:  # these squares no longer have the distance of their first entry
            distances = distances.copy()
            rows, cols = self._trace.squares(improved).T
            distances[rows, cols] = np.asarray(self._trace.distances)[improved]
        # Time is counted in entries here: a square gets its number when its first entry is made.
        newest_entry = state.enqueued_count - 1
        return Numbers(
            distances,
            numbered_at=self.first_entries,
            now=newest_entry,
            step_duration=new_entry_count,
            estimates=self._estimates,
            from_destination=self._from_destination,
            shows_only_estimates=not self._method.counts_distance,
        )

    def entries_with_parents(self, now: SearchState) -> IntArray:
        """Return the entries that have a parent by now, without those that have been replaced."""
        trace = self._trace
        has_parent = np.asarray(trace.parents)[: now.parent_count] != NO_ENTRY
        replacements = self._improved_among_first(now.parent_count).size
        has_parent[np.asarray(trace.replaced)[:replacements]] = False
        return np.flatnonzero(has_parent)

    def distances_improved_in_step(self, now: SearchState) -> list[Improvement]:
        trace = self._trace
        first = self._improved_among_first(trace.enqueued_before(now.step)).size
        stop = self._improved_among_first(now.distance_count).size
        improvements = []
        for old in map(trace.entry, trace.replaced[first:stop]):
            parent = trace.entry(old.parent).square if self._method.walks_back else None
            improvements.append(Improvement(old.square, old.distance, parent))
        return improvements

    def _improved_among_first(self, count: int) -> IntArray:
        """Return those of the first `count` entries that replaced an entry, in their order."""
        improved = np.asarray(self._trace.improved)
        return improved[: np.searchsorted(improved, count)]


class TraceQueues:
    """Makes the queue of each side of a search, as it changes from one state to another."""

    def __init__(self, trace: Trace, method: QueueMethod, grids: TraceGrids) -> None:
        self._trace = trace
        self._method = method
        self._first_entries = grids.first_entries
        self._old_entry_of = dict(zip(trace.improved, trace.replaced, strict=True))
        self._sides: list[Side | None] = [*Side] if trace.two_sided else [None]  # None: one queue

    def between(self, before: SearchState, now: SearchState) -> list[Queue]:
        """Return a queue for each side. All their new cards fly in from the board at once."""
        return [self._queue(side, before, now) for side in self._sides]

    def during_step(self, before: SearchState, now: SearchState) -> list[Queue]:
        """Return a queue for each side, whose new cards fly in one by one, as the code runs."""
        states = self._trace.states_within(now.step)  # one after each line
        entry_counts = [state.enqueued_count for state in states]

        def timed_arrival(card: Card) -> Arrival:
            # A card has its entry's number. Find the first line after which that entry exists.
            line_index = bisect_right(entry_counts, card.number)
            return Arrival(card, start_share=share_at_line(line_index, len(states)))

        queues = []
        for queue in self.between(before, now):
            arrivals = tuple(timed_arrival(arrival.card) for arrival in queue.arrivals)
            queues.append(replace(queue, arrivals=arrivals, flight_share=FLIGHT_SHARE))
        return queues

    def _queue(self, side: Side | None, before: SearchState, now: SearchState) -> Queue:
        """Return one side's cards `now`, and what has changed since `before`, for the animation.

        `side` is None if the search has only one queue. A card has the number of its entry.
        """
        trace = self._trace
        entries = trace.queue(now, side)  # an array of entry numbers
        entries_before = trace.queue(before, side)

        arrivals = []
        improved = []
        for entry in range(before.enqueued_count, now.enqueued_count):
            if entry in self._old_entry_of:
                # An improved card slides from the place of the card that it replaces.
                # So pretend that the improved card was in that place before.
                old_entry = self._old_entry_of[entry]
                entries_before[entries_before == old_entry] = entry
                improved.append(self._card(entry))
            elif self._is_on_side(entry, side):
                arrivals.append(Arrival(self._card(entry)))

        card_of = cache(self._card)  # most cards are in both queues, so each is made only once
        current = self._current_card(side, now)
        dequeued: tuple[Card, ...] = ()
        if current and current.number in entries_before and current.number not in entries:
            dequeued = (current,)
        shows_current = not self._method.backtracks  # DFS's current square is still on its stack
        return Queue(
            self._caption(side, now),
            contents=cards_of(entries, card_of),
            kind=QUEUE_KIND_BY_ORDER[trace.order],
            from_destination=side is Side.DESTINATION,
            shows_current=shows_current,
            current=current if shows_current else None,
            contents_before=cards_of(entries_before, card_of),
            removed=dequeued,
            arrivals=tuple(arrivals),
            improved=tuple(improved),
        )

    def _is_on_side(self, number: int, side: Side | None) -> bool:
        return side is None or self._trace.sides[number] == side

    def _caption(self, side: Side | None, now: SearchState) -> str:
        if side is not None:
            return SIDE_NAMES[side]
        if self._trace.order is Order.NEWEST:
            return "Stack"
        if self._trace.order is Order.PRIORITY:
            return f"Queue, {self._method.order_in_words}"
        if self._method.mistaken:
            return f"Queue ({now.enqueued_count:,} enqueued so far)"
        return "Queue"

    def _current_card(self, side: Side | None, now: SearchState) -> Card | None:
        if now.step == 0:
            return None
        number = self._trace.current(now.step).number
        return self._card(number) if self._is_on_side(number, side) else None

    def _card(self, number: int) -> Card:
        """Return an entry's card: the name of its square, and a note such as "layer 3"."""
        entry = self._trace.entry(number)
        is_first = self._first_entries[entry.square] == number
        is_improved = number in self._old_entry_of
        is_repeat = not is_first and not is_improved
        if self._trace.order is Order.PRIORITY:
            note = f"{self._method.priority} {self._trace.priorities[number]:,g}"
        elif is_repeat:
            note = REPEAT_NOTE
        elif self._method.has_layers:
            note = f"layer {entry.distance:,}"
        else:
            note = f"depth {entry.distance:,}"
        # The layer gives the note its colour. A stack has no layers.
        layer = None if self._method.has_stack else entry.distance
        return Card(name_of(entry.square), note, entry.square, layer, number, is_repeat)
