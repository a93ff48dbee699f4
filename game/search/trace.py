"""A step-by-step search, recorded so that playback can go to any step."""

from array import array
from bisect import bisect_right

import numpy as np

from game.board import Board, IntArray, Square
from game.search.distance_grid import UNREACHED
from game.search.methods import QueueMethod
from game.search.steps import Entry, Step, Verdict, first_entry
from game.search.work import Work

MAX_PUSHES = 300_000  # where a mistaken method is stopped
NEVER = 2**31 - 1


class Trace:
    """Steps count from 1; step 0 is the moment before the first dequeue.

    Entries are kept as columns of plain integers. As objects they would take ten times
    the memory, and the garbage collector would stall the window to look through them.
    """

    def __init__(self, board: Board, method: QueueMethod) -> None:
        self.board, self.method = board, method
        self.answer = UNREACHED
        self.capped = False
        self.first_collision: tuple[int, Square] | None = None  # the step, and the square refused
        self._rows, self._cols, self._distances, self._parents = (array("i") for _ in range(4))
        self._taken_on = array("i")  # for each entry, the step that dequeued it
        self._taken = array("i")  # for each step, the entry that it dequeued
        self._pushes = array("i")  # for each step from 0, the pushes so far
        self._verdicts: list[tuple[Verdict, ...]] = []

    def record(self) -> Work[None]:
        patterns: dict[tuple[Verdict, ...], tuple[Verdict, ...]] = {}
        self._push((first_entry(self.board),))
        for step in self.method.search(self.board):
            self._taken.append(step.taken.number)
            self._taken_on[step.taken.number] = self.steps
            self._verdicts.append(patterns.setdefault(step.verdicts, step.verdicts))
            self._push(step.pushed)
            self._note_collision(step)
            if step.answer is not None:
                self.answer = step.answer
            elif self.method.mistaken and self._pushes[-1] > MAX_PUSHES:
                self.capped = True
                return
            if self.steps % 100 == 0:
                share = self.steps / self.board.barriers.size
                yield share if share <= 1 else self._pushes[-1] / MAX_PUSHES

    def _push(self, entries: tuple[Entry, ...]) -> None:
        for _, (row, col), distance, parent in entries:
            self._rows.append(row)
            self._cols.append(col)
            self._distances.append(distance)
            self._parents.append(parent)
            self._taken_on.append(NEVER)
        self._pushes.append(len(self._rows))

    def _note_collision(self, step: Step) -> None:
        if self.first_collision is None and Verdict.COLLIDES in step.verdicts:
            targets = self.board.moves.targets(step.taken.square)
            self.first_collision = self.steps, targets[step.verdicts.index(Verdict.COLLIDES)]

    @property
    def steps(self) -> int:
        return len(self._taken)

    def pushes(self, step: int) -> int:
        return self._pushes[step]

    def entry(self, number: int) -> Entry:
        square = self._rows[number], self._cols[number]
        return Entry(number, square, self._distances[number], self._parents[number])

    def taken(self, step: int) -> Entry:
        return self.entry(self._taken[step - 1])

    def verdicts(self, step: int) -> tuple[Verdict, ...]:
        return self._verdicts[step - 1]

    def queued(self, step: int) -> IntArray:
        """The numbers of the entries that are waiting after `step`, oldest first."""
        return np.flatnonzero(np.asarray(self._taken_on)[: self._pushes[step]] > step)

    def squares(self, numbers: IntArray | slice) -> IntArray:
        return np.column_stack((np.asarray(self._rows)[numbers], np.asarray(self._cols)[numbers]))

    def steps_through(self, layer: int) -> int:
        """The step that dequeues the last of `layer`, for a method that has layers."""
        return bisect_right(self._taken, layer, key=self._distances.__getitem__)

    def first_pushes(self) -> tuple[IntArray, IntArray]:
        """For each square, the number and the distance of its first entry, or UNREACHED."""
        numbers = np.full(self.board.shape, UNREACHED, dtype=np.int32)
        rows, cols = self.squares(slice(None, None, -1)).T  # backwards, so that the first stays
        numbers[rows, cols] = np.arange(rows.size)[::-1]
        return numbers, np.where(numbers < 0, UNREACHED, np.asarray(self._distances)[numbers])

    def lineage(self, number: int) -> list[Square]:
        """The squares from the source to this entry, by way of its parents."""
        squares = []
        while number >= 0:
            squares.append((self._rows[number], self._cols[number]))
            number = self._parents[number]
        return squares[::-1]

    def path(self) -> list[Square] | None:
        return None if self.answer == UNREACHED else self.lineage(self._taken[-1])
