"""Lays a trace out for any moment: its numbers on the board, and its queue as cards."""

from collections.abc import Mapping

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import QueueMethod
from game.runs.queues import REPEAT_NOTE, Arrival, Card, Ends, Queue, waiting_of
from game.runs.scene import Numbers
from game.search import UNREACHED
from game.search.trace import NO_ENTRY, Moment, Order, Side, Trace
from game.search.work import Work

ESTIMATES_BETWEEN_PAUSES = 1000
SIDE_NAMES = {Side.SOURCE: "From the source", Side.DESTINATION: "From the flag"}
MOST_KNOWN_CARDS = 1000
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
        first = self.first_entries
        rows, cols = trace.squares(slice(None, None, -1)).T  # going backwards, the first stays
        first[rows, cols] = np.arange(rows.size)[::-1]
        yield 1.0
        # NO_ENTRY indexes the last item, so that is what a square that was never queued gets.
        self._distances = np.append(trace.distances, np.int32(UNREACHED))[first]
        self._from_flag = None
        if trace.two_sided:
            self._from_flag = np.append(trace.sides, Side.SOURCE)[first] == Side.DESTINATION
        if estimate := self._method.estimate:
            self._estimates = np.zeros(first.shape, dtype=np.int32)
            for number, square in enumerate(zip(trace.rows, trace.cols, strict=True)):
                self._estimates[square] = estimate(square, trace.board.destination)
                if number % ESTIMATES_BETWEEN_PAUSES == 0:
                    yield 1.0

    def entry_on(self, square: Square, pushes: int) -> int:
        """Return the entry that stands for this square after so many pushes, or NO_ENTRY."""
        number = int(self._with_shorter_ways(self.first_entries, pushes)[square])
        return number if number < pushes else NO_ENTRY

    def numbers(self, pushes: int, new_pushes: int) -> Numbers:
        return Numbers(
            self._with_shorter_ways(self._distances, pushes, np.asarray(self._trace.distances)),
            self.first_entries,
            pushes - 1,
            new_pushes,
            self._estimates,
            self._from_flag,
            only_estimates=not self._method.counts_distance,
        )

    def _with_shorter_ways(
        self, grid: IntArray, pushes: int, column: IntArray | None = None
    ) -> IntArray:
        """Put in each shorter way found by then, as its number or its value in `column`."""
        numbers = np.asarray(self._trace.replacements)
        numbers = numbers[numbers < pushes]
        if numbers.size:
            grid = grid.copy()
            rows, cols = self._trace.squares(numbers).T
            grid[rows, cols] = numbers if column is None else column[numbers]
        return grid


class TraceQueues:
    """Makes the queue of each side of a search, as it changes from one moment to another."""

    def __init__(self, trace: Trace, method: QueueMethod, first_entries: IntArray) -> None:
        self._trace = trace
        self._method = method
        self._first_entries = first_entries
        self._replacements = frozenset(trace.replacements)
        self._sides: list[Side | None] = [*Side] if trace.two_sided else [None]
        self._known_cards: dict[int, Card] = {}  # a step leaves most cards as they were

    def between(
        self, before: Moment, now: Moment, shows_taken: bool, sets_off: Mapping[int, float]
    ) -> tuple[Queue, ...]:
        """`sets_off` says when each new entry's card leaves the board, if not at once."""
        return tuple(self._queue(side, before, now, shows_taken, sets_off) for side in self._sides)

    def _queue(
        self,
        side: Side | None,
        before: Moment,
        now: Moment,
        shows_taken: bool,
        sets_off: Mapping[int, float],
    ) -> Queue:
        trace = self._trace
        waiting = waiting_of(trace.waiting(now.step, side, now.pushes), self._card)
        was_waiting = waiting_of(trace.waiting(before.step, side, before.pushes), self._card)
        taken = None
        if shows_taken and now.step > 0 and side in (None, trace.taken(now.step).side):
            taken = self._card(trace.taken(now.step).number)

        if shows_taken:
            left = [taken] if taken and now.step > before.step else []
            pushed = map(trace.entry, range(before.pushes, now.pushes))
            new_cards = [self._card(entry.number) for entry in pushed if side in (None, entry.side)]
        else:
            new_cards = [card for card in waiting.cards if card.number >= before.pushes]
            still_there = set(waiting.cards)
            left = [card for card in was_waiting.cards if card not in still_there]
        return Queue(
            self._caption(side, now),
            waiting,
            ENDS[trace.order],
            from_flag=side is Side.DESTINATION,
            shows_taken=shows_taken,
            taken=taken,
            before=was_waiting,
            left=tuple(left),
            arrivals=tuple(Arrival(card, sets_off.get(card.number, 0.0)) for card in new_cards),
        )

    def _caption(self, side: Side | None, now: Moment) -> str:
        if side is not None:
            return SIDE_NAMES[side]
        if self._trace.order is Order.NEWEST:
            return "Stack"
        if self._trace.order is Order.PRIORITY:
            return f"Queue, {self._method.order_in_words}"
        if self._method.mistaken:
            return f"Queue, after {now.pushes:,} pushed"
        return "Queue"

    def _card(self, number: int) -> Card:
        if number not in self._known_cards:
            if len(self._known_cards) > MOST_KNOWN_CARDS:
                self._known_cards.clear()
            self._known_cards[number] = self._new_card(number)
        return self._known_cards[number]

    def _new_card(self, number: int) -> Card:
        entry = self._trace.entry(number)
        is_first = self._first_entries[entry.square] == number
        is_repeat = not is_first and number not in self._replacements
        if self._trace.order is Order.PRIORITY:
            note = f"{self._method.priority} {self._trace.priorities[number]:,g}"
        elif is_repeat:
            note = REPEAT_NOTE
        elif self._method.has_layers:
            note = f"layer {entry.distance:,}"
        else:
            note = f"depth {entry.distance:,}"
        return Card(name_of(entry.square), note, entry.square, entry.distance, number, is_repeat)
