"""A search, step by step: a plain record that doesn't care who wrote it.

A step is one dequeue and all that follows until the next. Steps count from 1, and step 0 is what
comes before the first. To write one: `take`, any number of `push`, then `end_step`.
A method that keeps parents ends with a walk back, whose steps are kept apart in `Trace.walk`.
"""

from array import array
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

import numpy as np

from game.board import Board, IntArray, Square
from game.methods import Listing
from game.search.layers import UNREACHED

NEVER = 2**31 - 1
NO_ENTRY = -1


class Side(IntEnum):
    """A search starts from one of the two ends."""

    SOURCE = 0
    DESTINATION = 1


class Order(Enum):
    """The order says which entry leaves next."""

    OLDEST = auto()
    NEWEST = auto()
    PRIORITY = auto()  # The least priority leaves, then the least tie, then the oldest.


class Verdict(StrEnum):
    """A verdict says what became of a square that a step looked at."""

    NEW = "new"
    AGAIN = "again"  # It was queued although it had been queued before.
    SHORTER = "shorter"  # It was queued in place of its own waiting entry.
    WAITING = "waiting"  # It was left as it is in a priority queue.
    VISITED = "visited"
    BARRIER = "barrier"
    OFF_BOARD = "off board"
    SKIPPED = "skipped"  # It was refused although it had never been queued.
    MEETS = "meets"  # The other side has been there.


Look = tuple[int, int, Verdict]  # A look goes rows down and columns over from the square taken.


class Entry(NamedTuple):
    """An entry is one push. A square can have several."""

    number: int  # This counts pushes, from 0.
    square: Square
    distance: int  # It is measured from the end that its side started on.
    parent: int  # That entry's step pushed this one. A start has NO_ENTRY.
    side: Side


class WalkStep(NamedTuple):
    """Each step of the walk back adds a square to the path."""

    square: Square
    lines: frozenset[int]  # These lines of the listing ran.


class Trace:
    """A trace holds everything that one search did.

    Entries are kept as columns of plain numbers. As objects they would take ten times
    the memory, and the garbage collector would stall the window to look through them.
    """

    def __init__(self, board: Board, listing: Listing) -> None:
        self.board, self.listing = board, listing
        self.order = Order.OLDEST
        self.answer: int | None = None  # It stays None if the search was stopped.
        self.meeting: int | None = None  # The last step touched this entry of the other side.
        # This holds the step, and the square refused.
        self.first_skip: tuple[int, Square] | None = None
        self.walk: list[WalkStep] = []  # It goes from the destination to the source.
        # These have an item for each entry.
        self.rows, self.cols, self.distances = array("i"), array("i"), array("i")
        self.sides, self.priorities, self._ties = array("b"), array("d"), array("d")
        self._parents, self._left_on = array("i"), array("i")
        self.replacements = array("i")  # These entries took the place of a waiting one.
        # These have an item for each step.
        self._taken = array("i", [NO_ENTRY])
        self._pushes, self._examined = array("i"), array("i")
        self._lines: list[frozenset[int]] = []
        self._looks: list[tuple[Look, ...]] = []
        # Steps share the few patterns of looks, each with its number of legal moves.
        self._patterns: dict[tuple[Look, ...], tuple[tuple[Look, ...], int]] = {}
        self._waiting = [0, 0]  # Each side has its own count.
        # A stretch of steps takes one side's entries of one distance. These hold the steps
        # before it, and how many were then waiting on that side.
        self.layer_starts, self.layer_sizes = array("i"), array("i")

    def push(
        self, square: Square, priority: float = 0, tie: float = 0, replaces: int | None = None
    ) -> int:
        """Add a child of the entry last taken, or a start if none is taken. Return its number."""
        number, parent = len(self.rows), self._taken[-1]
        if parent == NO_ENTRY:
            distance, side = 0, int(square == self.board.destination != self.board.source)
        else:
            distance, side = self.distances[parent] + 1, self.sides[parent]
        self.rows.append(square[0])
        self.cols.append(square[1])
        self.distances.append(distance)
        self.sides.append(side)
        self.priorities.append(priority)
        self._ties.append(tie)
        self._parents.append(parent)
        self._left_on.append(NEVER)
        if replaces is None:
            self._waiting[side] += 1
        else:
            self._left_on[replaces] = self.steps
            self.replacements.append(number)
        return number

    def take(self, number: int) -> None:
        last, side = self._taken[-1], self.sides[number]
        same_side = last != NO_ENTRY and side == self.sides[last]
        if not same_side or self.distances[number] != self.distances[last]:
            self.layer_starts.append(self.steps)
            self.layer_sizes.append(self._waiting[side])
        self._left_on[number] = len(self._taken)
        self._taken.append(number)
        self._waiting[side] -= 1

    def end_step(self, lines: frozenset[int], looks: tuple[Look, ...] = ()) -> None:
        """Close a step. `lines` are those of the listing that ran, counted from 0."""
        if (known := self._patterns.get(looks)) is None:
            legal = sum(look[2] not in (Verdict.BARRIER, Verdict.OFF_BOARD) for look in looks)
            self._patterns[looks] = known = looks, legal
            self._note_skip(looks)
        pattern, legal = known
        self._examined.append(legal + (self._examined[-1] if self._examined else 0))
        self._lines.append(lines)
        self._looks.append(pattern)
        self._pushes.append(len(self.rows))

    def _note_skip(self, looks: tuple[Look, ...]) -> None:
        for down, over, verdict in looks:
            if verdict is Verdict.SKIPPED and self.first_skip is None:
                row, col = self.taken(self.steps).square
                self.first_skip = self.steps, (row + down, col + over)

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

    def parents(self, step: int) -> tuple[IntArray, IntArray]:
        """Return the squares that have been found by the end of `step`, and the parent of each."""
        found = slice(self._pushes[0], self._pushes[step])
        return self.squares(found), self.squares(np.asarray(self._parents)[found])

    def entry(self, number: int) -> Entry:
        square, side = (self.rows[number], self.cols[number]), Side(self.sides[number])
        return Entry(number, square, self.distances[number], self._parents[number], side)

    def taken(self, step: int) -> Entry:
        return self.entry(self._taken[step])

    def pushed(self, step: int) -> slice:
        """Return the numbers of the entries that `step` pushed."""
        return slice(self._pushes[step - 1] if step else 0, self._pushes[step])

    def lines(self, step: int) -> frozenset[int]:
        return self._lines[step]

    def looks(self, step: int) -> list[tuple[Square, Verdict]]:
        row, col = self.taken(step).square
        return [((row + down, col + over), verdict) for down, over, verdict in self._looks[step]]

    def is_waiting(self, number: int) -> bool:
        """Say whether the entry still waits, at the end of what has been written so far."""
        return self._left_on[number] == NEVER

    def waiting(self, step: int, side: Side | None = None) -> IntArray:
        """Return the numbers of the entries that wait after `step`, the next to leave first."""
        numbers = np.flatnonzero(np.asarray(self._left_on)[: self._pushes[step]] > step)
        if side is not None:
            numbers = numbers[np.asarray(self.sides)[numbers] == side]
        if self.order is Order.PRIORITY:
            keys = np.asarray(self._ties)[numbers], np.asarray(self.priorities)[numbers]
            return numbers[np.lexsort(keys)]
        return numbers[::-1] if self.order is Order.NEWEST else numbers

    def fullest_step(self, side: Side | None = None) -> int:
        """Return the first step after which the most entries wait, on this side or on both."""
        sides, pushes = np.asarray(self.sides), np.asarray(self._pushes)
        ours = np.ones(sides.size, dtype=bool) if side is None else sides == side
        left_on = np.asarray(self._left_on)[ours]
        came = np.append(0, np.cumsum(ours))[pushes]
        gone = np.bincount(left_on[left_on < pushes.size], minlength=pushes.size).cumsum()
        return int(np.argmax(came - gone))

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
            return [step.square for step in reversed(self.walk)]
        start, end = self.board.source, self.board.destination
        path = self.lineage(self._taken[-1]) or [start]
        if self.meeting is not None:
            path += self.lineage(self.meeting)[::-1]
        elif path[-1] != (far_end := end if path[0] == start else start):
            path.append(far_end)  # It stopped on seeing that square, without dequeuing it.
        return path if path[0] == start else path[::-1]
