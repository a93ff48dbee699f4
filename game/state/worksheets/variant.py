"""One student's board, with the answers to its questions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.board import Board, Square, name_of
from game.formats import Document, Lesson
from game.state.wording import counted

DEQUEUES = 3  # a sheet asks for the queue after this many


class Effort(NamedTuple):
    """How much a hand trace has to write."""

    reached: int  # squares to number
    before_flag: int  # dequeues
    waiting: int  # in the queue that is asked for

    def is_close_to(self, usual: "Effort") -> bool:
        return (
            abs(self.reached - usual.reached) <= max(1, usual.reached // 12)
            and abs(self.before_flag - usual.before_flag) <= max(1, usual.before_flag // 8)
            and abs(self.waiting - usual.waiting) <= 1
        )


@dataclass(frozen=True)
class Variant:
    board: Board
    distances: dict[Square, int]  # of every reachable square, in the order of the queue

    @property
    def distance(self) -> int:
        return self.distances[self.board.destination]

    @cached_property
    def queue(self) -> list[Square]:
        order = list(self.distances)
        found = {end for start in order[:DEQUEUES] for end in self.board.moves.targets(start)}
        return [square for square in order[DEQUEUES:] if square in found]

    @cached_property
    def effort(self) -> Effort:
        before_flag = list(self.distances).index(self.board.destination)
        return Effort(len(self.distances), before_flag, len(self.queue))

    @cached_property
    def _parents(self) -> dict[Square, list[Square]]:
        """The squares that lead to each from one move nearer. The one that found it is first."""
        parents: dict[Square, list[Square]] = {square: [] for square in self.distances}
        for start, far in self.distances.items():
            for end in self.board.moves.targets(start):
                if self.distances.get(end) == far + 1:
                    parents[end].append(start)
        return parents

    @property
    def path(self) -> list[Square]:
        """The one that BFS finds."""
        path = [self.board.destination]
        while parents := self._parents[path[-1]]:
            path.append(parents[0])
        return path[::-1]

    @property
    def path_count(self) -> int:
        ways: dict[Square, int] = {}
        for square, parents in self._parents.items():
            ways[square] = sum(ways[parent] for parent in parents) or 1
        return ways[self.board.destination]

    def could_copy_from(self, other: "Variant") -> bool:
        """Whether the two have the same grid of distances, or any shortest path in common."""
        if self.board.source != other.board.source:
            return False
        if self.distances == other.distances:
            return True
        if self.board.destination != other.board.destination:
            return False
        shared = {self.board.destination}
        for _ in range(self.distance):
            shared = {p for s in shared for p in self._parents[s] if p in other._parents[s]}
        return bool(shared)

    def as_lesson(self, number: int) -> Document:
        question = (
            f"What is in the queue after {DEQUEUES} dequeues? What is the fewest number of moves "
            f"from {name_of(self.board.source)} to {name_of(self.board.destination)}?"
        )
        explanation = (
            f"{counted(self.distance, 'move')}, by {counted(self.path_count, 'shortest path')}. "
            f"After {DEQUEUES} dequeues the queue is {' '.join(map(name_of, self.queue))}."
        )
        lesson = Lesson(f"Variant {number}", question, explanation, view="square")
        return Document(self.board, lesson)
