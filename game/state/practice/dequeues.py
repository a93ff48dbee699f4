"""BFS on a small board, a dequeue at a time, for a student to be asked about."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from game.board import Board, Square


class Dequeue(NamedTuple):
    taken: Square
    waiting: tuple[Square, ...]  # behind it, oldest first
    seen: dict[Square, int]  # every square pushed before now, with its distance
    pushed: tuple[Square, ...]

    @property
    def queue(self) -> tuple[Square, ...]:
        """What waits after this step."""
        return self.waiting + self.pushed

    @property
    def seen_after(self) -> dict[Square, int]:
        return self.seen | dict.fromkeys(self.pushed, self.seen[self.taken] + 1)


def dequeues(board: Board) -> Iterator[Dequeue]:
    """Up to the one that would push the flag, or leave the queue empty."""
    seen, queue = {board.source: 0}, deque([board.source])
    while True:
        taken = queue.popleft()
        pushed = tuple(t for t in board.moves.targets(taken) if board.is_open(t) and t not in seen)
        step = Dequeue(taken, tuple(queue), seen, pushed)
        if board.destination in pushed or not step.queue:
            return
        yield step
        seen = step.seen_after
        queue.extend(pushed)
