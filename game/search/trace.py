"""A search, step by step: a plain record that doesn't care who wrote it.

A step is one dequeue and all that follows until the next. Steps count from 1, and step 0 is what
comes before the first. To write one: `take`, any number of `push`, then `end_step`.
A method that keeps parents ends with a walk back, whose steps follow the others in the log alone.
"""

from array import array
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

import numpy as np

from game.board import Board, IntArray, Square
from game.methods import Listing
from game.search.layers import UNREACHED
from game.search.lines import LineLog

NEVER = 2**31 - 1
NO_ENTRY = -1

# Beside its lines, the log holds these two events, and each move tried, as (down, over).
PUSHED = "pushed"
NO_MORE_MOVES = "no more moves"


class Side(IntEnum):
    """The end of the path from which a search starts."""

    SOURCE = 0
    DESTINATION = 1


_SIDES = tuple(Side)  # quicker than calling Side


class Order(Enum):
    """Which entry leaves next."""

    OLDEST = auto()
    NEWEST = auto()
    PRIORITY = auto()  # the least priority, then the least tie, then the oldest


class Verdict(StrEnum):
    """What became of a square that a step looked at."""

    NEW = "new"
    AGAIN = "again"  # queued although it had been queued before
    SHORTER = "shorter"  # queued in place of its own waiting entry
    WAITING = "waiting"  # left as it is in a priority queue
    VISITED = "visited"
    BARRIER = "barrier"
    OFF_BOARD = "off board"
    SKIPPED = "skipped"  # refused although it had never been queued
    MEETS = "meets"  # the other side has been there


ILLEGAL = (Verdict.BARRIER, Verdict.OFF_BOARD)

Look = tuple[int, int, Verdict]  # rows down and columns over from the square taken, and its fate


class Entry(NamedTuple):
    """One push. A square can have several."""

    number: int  # counts pushes, from 0
    square: Square
    distance: int  # from the end that its side started on
    parent: int  # the entry whose step pushed this one, or NO_ENTRY
    side: Side


class Moment(NamedTuple):
    """How things stand just after one line of a step."""

    step: int
    pushes: int  # since the search began
    line: int | None = None
    move: Square | None = None  # the square that the loop over moves has in hand
    tried: tuple[Square, ...] = ()  # all that it has had in hand in this step


class Trace:
    """Everything that one search did.

    Entries are kept as columns of plain numbers. As objects they would take ten times
    the memory, and the garbage collector would stall the window to look through them.
    """

    def __init__(self, board: Board, listing: Listing) -> None:
        self.board = board
        self.listing = listing
        self.log = LineLog()
        self.order = Order.OLDEST
        self.answer: int | None = None  # stays None if the search was stopped
        self.meeting: int | None = None  # the other side's entry that the last step touched
        self.first_skip: tuple[int, Square] | None = None  # the step, and the square refused
        self.walk: list[Square] = []  # from the destination to the source

        # An item for each entry.
        self.rows = array("i")
        self.cols = array("i")
        self.distances = array("i")
        self.sides = array("b")
        self.priorities = array("d")
        self._ties = array("d")
        self._parents = array("i")
        self._left_on_step = array("i")

        # An item for each entry that took the place of a waiting one.
        self.replacements = array("i")
        self._replaced = array("i")

        # An item for each step.
        self._taken = array("i", [NO_ENTRY])
        self._pushes = array("i")
        self._examined = array("i")
        self._looks: list[tuple[Look, ...]] = []

        # An item for each layer, which is a stretch of steps on one side at one distance.
        self.layer_starts = array("i")  # the steps before it
        self.layer_sizes = array("i")

        # Steps share the few patterns of looks, each with its number of legal moves.
        self._patterns: dict[tuple[Look, ...], tuple[tuple[Look, ...], int]] = {}
        self._waiting_on_side = [0, 0]

    # Writing.

    def push(
        self, square: Square, priority: float = 0, tie: float = 0, replaces: int | None = None
    ) -> int:
        """Add a child of the entry last taken, or a start if none is taken. Return its number."""
        number = len(self.rows)
        parent = self._taken[-1]
        if parent == NO_ENTRY:
            distance = 0
            side: int = Side.SOURCE if square == self.board.source else Side.DESTINATION
        else:
            distance = self.distances[parent] + 1
            side = self.sides[parent]
        self.rows.append(square[0])
        self.cols.append(square[1])
        self.distances.append(distance)
        self.sides.append(side)
        self.priorities.append(priority)
        self._ties.append(tie)
        self._parents.append(parent)
        self._left_on_step.append(NEVER)
        if replaces is None:
            self._waiting_on_side[side] += 1
        else:
            self._left_on_step[replaces] = self.steps
            self._replaced.append(replaces)
            self.replacements.append(number)
        return number

    def take(self, number: int) -> None:
        last = self._taken[-1]
        side = self.sides[number]
        is_same_side = last != NO_ENTRY and side == self.sides[last]
        if not is_same_side or self.distances[number] != self.distances[last]:
            self.layer_starts.append(self.steps)
            self.layer_sizes.append(self._waiting_on_side[side])
        self._left_on_step[number] = len(self._taken)
        self._taken.append(number)
        self._waiting_on_side[side] -= 1

    def end_step(self, looks: tuple[Look, ...] = ()) -> None:
        known = self._patterns.get(looks)
        if known is None:
            legal = [verdict for _, _, verdict in looks if verdict not in ILLEGAL]
            known = looks, len(legal)
            self._patterns[looks] = known
            self._note_skip(looks)
        pattern, legal_moves = known
        examined_before = self._examined[-1] if self._examined else 0
        self._examined.append(examined_before + legal_moves)
        self._looks.append(pattern)
        self._pushes.append(len(self.rows))

    def _note_skip(self, looks: tuple[Look, ...]) -> None:
        for down, over, verdict in looks:
            if verdict is Verdict.SKIPPED and self.first_skip is None:
                row, col = self.taken(self.steps).square
                self.first_skip = self.steps, (row + down, col + over)

    def is_waiting(self, number: int) -> bool:
        """Whether the entry still waits, at the end of what has been written so far."""
        return self._left_on_step[number] == NEVER

    # Reading.

    @property
    def steps(self) -> int:
        return len(self._taken) - 1

    @property
    def found(self) -> bool:
        return self.answer not in (None, UNREACHED)

    @property
    def two_sided(self) -> bool:
        return len(set(self.sides[: self._pushes[0]])) > 1

    def pushes(self, step: int) -> int:
        """Count the pushes up to the end of `step`."""
        return self._pushes[step]

    def examined(self, step: int) -> int:
        """Count the legal moves examined up to the end of `step`, which has taken `step` squares.

        For BFS the two counts never pass the board's `edges` and `vertices`.
        """
        return self._examined[step]

    def parents(self, pushes: int) -> tuple[IntArray, IntArray]:
        """Return the squares that so many pushes have found, and the parent of each."""
        found = slice(self._pushes[0], pushes)
        return self.squares(found), self.squares(np.asarray(self._parents)[found])

    def entry(self, number: int) -> Entry:
        square = self.rows[number], self.cols[number]
        side = _SIDES[self.sides[number]]
        return Entry(number, square, self.distances[number], self._parents[number], side)

    def taken(self, step: int) -> Entry:
        return self.entry(self._taken[step])

    def pushed(self, step: int) -> slice:
        """Return the numbers of the entries that `step` pushed."""
        first = self._pushes[step - 1] if step else 0
        return slice(first, self._pushes[step])

    def looks(self, step: int) -> list[tuple[Square, Verdict]]:
        row, col = self.taken(step).square
        return [((row + down, col + over), verdict) for down, over, verdict in self._looks[step]]

    def moments(self, step: int) -> list[Moment]:
        """Return a moment for each line that ran in this step."""
        moments: list[Moment] = []
        pushes = self.pushed(step).start
        line = None
        move = None
        tried: tuple[Square, ...] = ()
        for event in self.log.events(step):
            if isinstance(event, int):
                line = event
                moments.append(Moment(step, pushes, line, move, tried))
                continue
            if isinstance(event, tuple):
                taken = self._taken[step]
                move = self.rows[taken] + event[0], self.cols[taken] + event[1]
                tried += (move,)
            elif event == PUSHED:
                pushes += 1
            else:
                move = None
            moments[-1] = Moment(step, pushes, line, move, tried)  # it happened as that line ran
        return moments

    def waiting(self, step: int, side: Side | None = None, pushes: int | None = None) -> IntArray:
        """Return the numbers of the entries that wait after `step`, the next to leave first.

        To see the queue partway through the step, give the `pushes` made since the search began.
        """
        if pushes is None:
            pushes = self._pushes[step]
        is_waiting = np.asarray(self._left_on_step)[:pushes] > step
        if self.replacements:
            # A* may put a better entry in an old one's place. Until that push, the old one waits.
            better_entries = np.asarray(self.replacements)
            old_entries = np.asarray(self._replaced)
            still_to_come = (better_entries >= pushes) & (better_entries < self._pushes[step])
            is_waiting[old_entries[still_to_come]] = True
        numbers = np.flatnonzero(is_waiting)
        if side is not None:
            numbers = numbers[np.asarray(self.sides)[numbers] == side]
        if self.order is Order.PRIORITY:
            keys = np.asarray(self._ties)[numbers], np.asarray(self.priorities)[numbers]
            return numbers[np.lexsort(keys)]
        if self.order is Order.NEWEST:
            return numbers[::-1]
        return numbers

    def squares(self, numbers: IntArray | slice) -> IntArray:
        return np.column_stack((np.asarray(self.rows)[numbers], np.asarray(self.cols)[numbers]))

    def lineage(self, number: int) -> list[Square]:
        """Return the squares from its side's start to this entry, by way of its parents."""
        squares = []
        while number != NO_ENTRY:
            squares.append((self.rows[number], self.cols[number]))
            number = self._parents[number]
        return squares[::-1]

    def path(self) -> list[Square] | None:
        """Return the path that the search itself found, from the source, or None."""
        if not self.found:
            return None
        if self.walk:
            return self.walk[::-1]
        source = self.board.source
        path = self.lineage(self._taken[-1]) or [source]
        starts_on_source = path[0] == source
        far_end = self.board.destination if starts_on_source else source
        if self.meeting is not None:
            path += self.lineage(self.meeting)[::-1]
        elif path[-1] != far_end:
            path.append(far_end)  # it stopped on seeing that square, without dequeuing it
        return path if starts_on_source else path[::-1]
