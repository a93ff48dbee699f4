"""A heap of squares in which a square can be moved up."""

from heapq import heappop, heappush
from itertools import count

from game.board import Square


class PriorityQueue:
    """The least priority leaves first. Of equals, the least `tie` does, and then the oldest."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, float, int, Square]] = []
        self._tickets = count()
        self._waiting: dict[Square, int] = {}  # each square's newest ticket

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, square: Square, priority: float, tie: float = 0) -> None:
        """If the square is already waiting, this replaces its entry."""
        ticket = next(self._tickets)
        self._waiting[square] = ticket
        heappush(self._heap, (priority, tie, ticket, square))

    def pop(self) -> Square:
        while True:
            _, _, ticket, square = heappop(self._heap)
            if self._waiting.get(square) == ticket:  # a heap can't delete, so old entries linger
                del self._waiting[square]
                return square
