"""What the rest of the program needs to know about a method, beside its function."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from game.board import RIGHT, Board, Square
from game.methods.grid import Grid
from game.methods.listing import Listing, listing_of

ROWS, COLUMNS = 0, 1  # what one pass of a DP's outer loop fills; also its place in a square
MOST_SQUARES = 512 * 512  # recording every step is plain Python, and takes seconds at this size


class Kind(Enum):
    EXACT = auto()
    APPROXIMATE = auto()  # a fair method, whose path is not always the shortest
    MISTAKE = auto()


@dataclass(frozen=True, kw_only=True)
class Method:
    name: str
    label: str
    summary: str
    function: Callable[[Grid, Square, Square], int]
    kind: Kind = Kind.EXACT
    changed: tuple[str, ...] = ()  # fragments of the lines that set it apart from its model
    same_as_bfs: bool = False  # it gives BFS's path, and its pushes if it has a queue

    @property
    def exact(self) -> bool:
        return self.kind is Kind.EXACT

    @property
    def mistaken(self) -> bool:
        return self.kind is Kind.MISTAKE

    @cached_property
    def listing(self) -> Listing:
        return listing_of(self.function, self.changed)

    def why_not(self, board: Board) -> str:
        """Why it can't take this board, or nothing if it can."""
        return ""


@dataclass(frozen=True, kw_only=True)
class QueueMethod(Method):
    """A search with a `deque` or a `PriorityQueue`, which is recorded as it runs."""

    has_layers: bool = True  # whether squares leave each queue in order of distance
    any_size: bool = False  # the fast engine plays it by layer, with no recording
    writes_grid: bool = False
    key: Callable[[Square], Hashable] | None = None  # what it remembers in place of a square
    estimate: Callable[[Square, Square], int] | None = None  # of the moves from one to the other
    counts_distance: bool = True  # or else its priority is the estimate alone
    priority: str = "priority"  # one word for what it gives its PriorityQueue
    order_in_words: str = "least priority first"  # that queue's caption

    def why_not(self, board: Board) -> str:
        return "" if self.any_size else why_not_recorded(board, self.label)


@dataclass(frozen=True, kw_only=True)
class TableMethod(Method):
    """A DP, whose table the fast engine fills."""

    axis: int

    def why_not(self, board: Board) -> str:
        return "" if board.moves == RIGHT else "A DP needs right-only moves."


def why_not_recorded(board: Board, subject: str = "This") -> str:
    if board.barriers.size <= MOST_SQUARES:
        return ""
    return (
        f"{subject} records every square, which works up to {MOST_SQUARES:,} squares. "
        f"The board has {board.barriers.size:,}."
    )
