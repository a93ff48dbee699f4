"""The record of a search, step by step. `recorder.py` writes it, and the runs read it.

A step starts when a square becomes the current square, and lasts until the next one does. Steps
count from 1, and step 0 is what comes before the first. A method that keeps parents ends with a
walk back along them, whose steps are only in the log of the lines that ran.

An entry is one item that was put in the queue, and entries are numbered from 0. An improvement
replaces a square's entry by one with a smaller distance. A search from both ends has two sides.
Here a stack counts as a kind of queue, so a push is an enqueue and a pop is a dequeue.
"""

from array import array
from enum import Enum, IntEnum, auto
from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, IntArray, Square
from game.methods import QueueMethod, Role
from game.search.layers import UNREACHED
from game.search.lines import LineLog

NEVER = 2**31 - 1
NO_ENTRY = -1

# Beside its lines, the log holds these events, and each move that is tried, as (down, over).
ENQUEUED = "enqueued"
DEQUEUED = "dequeued"
NO_MORE_MOVES = "no more moves"


class Side(IntEnum):
    """The end of the path from which a search starts."""

    SOURCE = 0
    DESTINATION = 1


class Order(Enum):
    """Which entry is dequeued next."""

    OLDEST = auto()
    NEWEST = auto()
    PRIORITY = auto()  # the least priority, then the least tie, then the oldest


class MoveResult(Enum):
    """What a step did with one of the current square's moves."""

    ENQUEUED = auto()
    DUPLICATE = auto()  # enqueued, although it had been enqueued before
    IMPROVED = auto()  # enqueued in place of its own entry, with a smaller distance
    NOT_BETTER = auto()  # left as it is in a priority queue
    VISITED = auto()
    ILLEGAL = auto()  # the move lands on a barrier, or off the board
    SKIPPED = auto()  # not enqueued, although it had never been enqueued
    MEETS = auto()  # the other side has visited it


TriedMove = tuple[int, int, MoveResult]  # rows down and cols over from the current square


class Entry(NamedTuple):
    """One item that was put in the queue. A square can have several entries."""

    number: int  # entries count from 0, in the order in which they were enqueued
    square: Square
    distance: int  # from the end that its side started on
    parent: int  # the entry that was current when this one was enqueued, or NO_ENTRY
    side: Side


class SearchState(NamedTuple):
    """How far the search has got, after a whole step or after one line of a step."""

    step: int
    enqueued_count: int  # the number of entries so far
    # The code sets a distance and a parent before it enqueues, so these two can be 1 ahead.
    distance_count: int
    parent_count: int
    has_dequeued: bool = True  # False until this step has removed its entry, if it ever does
    line: int | None = None  # the line that has just run, or None after a whole step
    neighbour: Square | None = None  # the square that the loop over neighbours is at
    neighbours_tried: tuple[Square, ...] = ()  # by that loop, in this step

    def without_moves_tried(self) -> "SearchState":
        """Return the same queue and distances, as at a line before the loop over neighbours."""
        return self._replace(line=0, neighbour=None, neighbours_tried=())


class Trace:
    """Everything that one search did.

    Entries are kept as columns of plain numbers. As objects they would take ten times
    the memory, and the garbage collector would stall the window to look through them.
    """

    def __init__(self, board: Board, method: QueueMethod) -> None:
        self.board = board
        self.listing = method.listing
        self._adds_costs = method.uses_costs and board.has_mud
        self.log = LineLog()
        self.order = Order.NEWEST if method.has_stack else Order.OLDEST  # which entry leaves next
        self.result: int | None = None  # the distance that it returned, or None if it was stopped
        self.meeting: int | None = None  # the entry at which the two sides met, if they did
        # The (step, square) where a buggy method first failed to enqueue an unvisited neighbour.
        self.first_skip: tuple[int, Square] | None = None
        self.walk: list[Square] = []  # the walk back, from the destination to the source

        # These have an item for each entry.
        self.entry_rows = array("i")
        self.entry_cols = array("i")
        self.distances = array("i")
        self.sides = array("b")
        self.priorities = array("d")
        self.parents = array("i")
        self._tie_breakers = array("d")  # these decide between equal priorities
        self._removed_on_step = array("i")

        # These have an item for each improvement: the new entry, and the one that it replaced.
        self.improved = array("i")
        self.replaced = array("i")

        # These have an item for each step.
        self._current = array("i", [NO_ENTRY])  # the number of its current entry
        self._enqueued = array("i")  # the number of entries so far
        self._legal_moves_tried = array("i")  # the total so far
        self._moves: list[tuple[TriedMove, ...]] = []

        # These have an item for each layer, which is a run of steps on one side at one distance.
        self.layer_starts = array("i")  # the number of steps before it
        self.layer_queue_sizes = array("i")  # of its side's queue, when it starts

        # Many steps try the same moves with the same results. To save memory they share one tuple,
        # which is kept here with its number of legal moves.
        self._shared_moves: dict[tuple[TriedMove, ...], tuple[tuple[TriedMove, ...], int]] = {}
        self._queue_sizes = [0, 0]  # for each side

    # Writing.

    def start_step(self, number: int) -> None:
        """Make this entry the current one."""
        last = self._current[-1]
        side = self.sides[number]
        is_same_side = last != NO_ENTRY and side == self.sides[last]
        if not is_same_side or self.distances[number] != self.distances[last]:
            self.layer_starts.append(self.steps)
            self.layer_queue_sizes.append(self._queue_sizes[side])
        self._current.append(number)

    def enqueue(
        self, square: Square, priority: float = 0, tie: float = 0, replaces: int | None = None
    ) -> int:
        """Add an entry for the square, as a child of the current entry, and return its number.

        `tie` decides between equal priorities. `replaces` is the entry that it improves on, if any.
        """
        number = len(self.entry_rows)
        parent = self._current[-1]
        if parent == NO_ENTRY:  # no step has started, so this is the first entry of a side
            distance = 0
            side: int = Side.SOURCE if square == self.board.source else Side.DESTINATION
        else:
            distance = self.distances[parent] + self.cost_of_leaving(parent)
            side = self.sides[parent]
        self.entry_rows.append(square[0])
        self.entry_cols.append(square[1])
        self.distances.append(distance)
        self.sides.append(side)
        self.priorities.append(priority)
        self._tie_breakers.append(tie)
        self.parents.append(parent)
        self._removed_on_step.append(NEVER)
        if replaces is None:
            self._queue_sizes[side] += 1
        else:
            self._removed_on_step[replaces] = self.steps
            self.replaced.append(replaces)
            self.improved.append(number)
        self.log.note(ENQUEUED)
        return number

    def dequeue(self, number: int) -> None:
        self._removed_on_step[number] = self.steps
        self._queue_sizes[self.sides[number]] -= 1
        self.log.note(DEQUEUED)

    def end_step(self, moves: tuple[TriedMove, ...]) -> None:
        """Record the step's totals, and its moves, each as (rows down, cols over, result)."""
        if moves not in self._shared_moves:  # equal tuples are stored and examined only once
            legal_count = sum(result is not MoveResult.ILLEGAL for _, _, result in moves)
            self._shared_moves[moves] = moves, legal_count
            self._note_first_skip(moves)
        shared_moves, legal_count = self._shared_moves[moves]
        tried_before = self._legal_moves_tried[-1] if self._legal_moves_tried else 0
        self._legal_moves_tried.append(tried_before + legal_count)
        self._moves.append(shared_moves)
        self._enqueued.append(self.entry_count)

    def _note_first_skip(self, moves: tuple[TriedMove, ...]) -> None:
        for down, over, result in moves:
            if result is MoveResult.SKIPPED and self.first_skip is None:
                row, col = self.current(self.steps).square
                self.first_skip = self.steps, (row + down, col + over)

    def is_in_queue(self, number: int) -> bool:
        """Tell whether the entry is in the queue, at the end of what has been written so far."""
        return self._removed_on_step[number] == NEVER

    # Reading.

    @property
    def steps(self) -> int:
        return len(self._current) - 1

    @property
    def entry_count(self) -> int:
        return len(self.entry_rows)

    @property
    def found(self) -> bool:
        return self.result not in (None, UNREACHED)

    @property
    def two_sided(self) -> bool:
        return len(set(self.sides[: self._enqueued[0]])) > 1

    def cost_of_leaving(self, number: int) -> int:
        """Return what the method adds to the distance for a move from this entry's square."""
        if not self._adds_costs:
            return 1
        return self.board.cost_of((self.entry_rows[number], self.entry_cols[number]))

    def entry(self, number: int) -> Entry:
        square = self.entry_rows[number], self.entry_cols[number]
        side = Side(self.sides[number])
        return Entry(number, square, self.distances[number], self.parents[number], side)

    def squares(self, numbers: IntArray | slice) -> IntArray:
        """Return the (row, col) of each of these entries."""
        rows = np.asarray(self.entry_rows)[numbers]
        cols = np.asarray(self.entry_cols)[numbers]
        return np.column_stack((rows, cols))

    def current(self, step: int) -> Entry:
        return self.entry(self._current[step])

    def enqueued(self, step: int) -> int:
        """Count the entries up to the end of `step`."""
        return self._enqueued[step]

    def enqueued_before(self, step: int) -> int:
        return self._enqueued[step - 1] if step else 0

    def enqueued_in(self, step: int) -> slice:
        """Return the numbers of the entries that `step` added."""
        return slice(self.enqueued_before(step), self._enqueued[step])

    def legal_moves_tried(self, step: int) -> int:
        """Count the legal moves that have been tried up to the end of `step`."""
        return self._legal_moves_tried[step]

    def moves(self, step: int) -> list[tuple[Square, MoveResult]]:
        """Return where each move that this step tried lands, and what the step did with it."""
        row, col = self.current(step).square
        return [((row + down, col + over), result) for down, over, result in self._moves[step]]

    def state_after(self, step: int) -> SearchState:
        count = self._enqueued[step]
        return SearchState(step, enqueued_count=count, distance_count=count, parent_count=count)

    def states_within(self, step: int) -> list[SearchState]:
        """Return the state after each line that ran in this step."""
        if step == 0:
            state = SearchState(step, enqueued_count=0, distance_count=0, parent_count=0)
        else:
            state = self.state_after(step - 1)._replace(step=step, has_dequeued=False)
        states: list[SearchState] = []
        for event in self.log.events(step):
            if isinstance(event, int):  # the number of a line that ran
                state = self._after_line(state, event)
                states.append(state)
            else:  # something that the last line did, such as an enqueue
                state = self._after_event(state, event)
                states[-1] = state
        return states

    def _after_line(self, state: SearchState, line: int) -> SearchState:
        if Role.DISTANCE in self.listing.roles[line]:
            state = state._replace(distance_count=state.enqueued_count + 1)
        if Role.PARENT in self.listing.roles[line]:
            state = state._replace(parent_count=state.enqueued_count + 1)
        return state._replace(line=line)

    def _after_event(self, state: SearchState, event: object) -> SearchState:
        """Return the state as it is after one event in the log."""
        if event == ENQUEUED:
            count = state.enqueued_count + 1  # every entry so far has its distance and its parent
            return state._replace(enqueued_count=count, distance_count=count, parent_count=count)
        if event == DEQUEUED:
            return state._replace(has_dequeued=True)
        if event == NO_MORE_MOVES:
            return state._replace(neighbour=None)
        assert isinstance(event, tuple)  # any other event is a move that was tried
        down, over = event
        row, col = self.current(state.step).square
        neighbour = row + down, col + over
        tried = *state.neighbours_tried, neighbour
        return state._replace(neighbour=neighbour, neighbours_tried=tried)

    def queue(self, state: SearchState, side: Side | None = None) -> IntArray:
        """Return the numbers of the entries in the queue, front first: all, or those of `side`."""
        numbers = np.flatnonzero(self._is_in_queue_at(state))
        if side is not None:
            numbers = numbers[np.asarray(self.sides)[numbers] == side]
        if self.order is Order.PRIORITY:
            priorities = np.asarray(self.priorities)[numbers]
            ties = np.asarray(self._tie_breakers)[numbers]
            return numbers[np.lexsort((ties, priorities))]  # by priority, and then by tie
        if self.order is Order.NEWEST:  # a stack
            return numbers[::-1]
        return numbers

    def _is_in_queue_at(self, state: SearchState) -> BoolGrid:
        """Return a flag for each entry so far. `state` may be partway through a step."""
        last_dequeue_step = state.step if state.has_dequeued else state.step - 1
        is_in_queue = np.asarray(self._removed_on_step)[: state.enqueued_count] > last_dequeue_step
        # An entry that is replaced later in this step is still in the queue.
        improved = np.asarray(self.improved)
        later_in_step = (state.enqueued_count <= improved) & (improved < self._enqueued[state.step])
        is_in_queue[np.asarray(self.replaced)[later_in_step]] = True
        return is_in_queue

    def path_to(self, number: int) -> list[Square]:
        """Return the squares from its side's first square to this entry, by way of its parents."""
        squares = []
        while number != NO_ENTRY:
            squares.append((self.entry_rows[number], self.entry_cols[number]))
            number = self.parents[number]
        return squares[::-1]

    def _nearest_entry_of(self, square: Square) -> int:
        """Return the square's entry with the smallest distance, or NO_ENTRY if it has none."""
        is_at_square = (self.squares(slice(None)) == square).all(axis=1)
        numbers: list[int] = np.flatnonzero(is_at_square).tolist()
        return min(numbers, key=lambda number: self.distances[number], default=NO_ENTRY)

    def path(self) -> list[Square] | None:
        """Return the path that the search itself found, from the source, or None."""
        if not self.found:
            return None
        if self.walk:  # the method built the path itself, from the destination
            return self.walk[::-1]
        destination = self.board.destination
        if self.steps and not self.two_sided and self.current(self.steps).square != destination:
            entry = self._nearest_entry_of(destination)
            if entry != NO_ENTRY:  # the method went on searching after it found the destination
                return self.path_to(entry)
        return self._path_through_last_current()

    def _path_through_last_current(self) -> list[Square]:
        """Join a half that starts on the source to a half that starts on the destination.

        If only one side searched, the other half is just its endpoint.
        """
        source = self.board.source
        to_last_current = self.path_to(self._current[-1]) or [source]  # there may be no step
        to_meeting = [] if self.meeting is None else self.path_to(self.meeting)
        if to_last_current[0] == source:
            from_source = to_last_current
            from_destination = to_meeting or [self.board.destination]
        else:
            from_source = to_meeting or [source]
            from_destination = to_last_current
        if from_source[-1] == from_destination[-1]:  # don't list this square twice
            from_source.pop()
        return from_source + from_destination[::-1]
