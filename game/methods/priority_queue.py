"""A heap of squares in which a square can be moved forward."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count

from game.board import Square


class PriorityQueue:
    """The least priority is dequeued first. Of equals, the least `tie` is, and then the oldest."""

    def __init__(self, squares: Iterable[Square] = ()) -> None:
        """Start with these squares, each with the priority 0."""
        self._heap: list[tuple[float, float, int, Square]] = []
        self._entry_numbers = count()
        self._newest_entries: dict[Square, int] = {}  # of the squares that are in the queue
        for square in squares:
            self.put(square, 0)

    def __len__(self) -> int:
        return len(self._newest_entries)

    def put(self, square: Square, priority: float, tie: float = 0) -> None:
        """Enqueue a square. If it is in the queue already, this replaces its old entry."""
        number = next(self._entry_numbers)
        self._newest_entries[square] = number
        heappush(self._heap, (priority, tie, number, square))

    def pop(self) -> Square:
        while True:
            _, _, number, square = heappop(self._heap)
            # A heap can't delete an entry, so one that was replaced is skipped here.
            if self._newest_entries.get(square) == number:
                del self._newest_entries[square]
                return square
