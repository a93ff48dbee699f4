"""What the rest of the program knows about a method: its kind, its words and its listing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Self

from game.board import RIGHT, Board, MoveSet, Square
from game.methods.grid import Grid
from game.methods.listing import Listing, Role, listing_of

# One pass of a DP's outer loop fills one of these. Each also indexes a square.
ROWS = 0
COLUMNS = 1

MAX_SQUARES = 512 * 512  # recording every step is plain Python, and takes seconds at this size


class Kind(Enum):
    EXACT = auto()  # it always finds a best path
    APPROXIMATE = auto()  # a fair method, but its path is not always the best one
    MISTAKE = auto()  # it has a bug on purpose


@dataclass(frozen=True, kw_only=True)
class Method:
    """A method as it is for a knight on a board with no mud. `for_board` adapts it to others."""

    name: str  # in files, and after `--method`
    label: str  # in menus and headings
    summary: str
    function: Callable[[Grid, Square, Square], int | list[Square]]  # returns a distance or a path
    kind: Kind = Kind.EXACT
    menu_order: int = 100  # menus list the lowest first
    is_specialist: bool = False  # a first lecture does without it, so menus list it apart
    uses_costs: bool = False
    same_as_bfs: bool = False  # with no mud, it finds BFS's path and enqueues the same squares

    def for_moves(self, moves: MoveSet) -> Self:
        """Return the method with the kind and the summary that it has with these moves."""
        return self

    def for_board(self, board: Board) -> Self:
        """Return the method as it is on this board. On mud, one that ignores costs is not exact."""
        method = self.for_moves(board.moves)
        if method.exact and method.ignores_mud_on(board):
            return replace(method, kind=Kind.APPROXIMATE)
        return method

    def ignores_mud_on(self, board: Board) -> bool:
        return board.has_mud and not self.uses_costs

    @property
    def exact(self) -> bool:
        return self.kind is Kind.EXACT

    @property
    def mistaken(self) -> bool:
        return self.kind is Kind.MISTAKE

    @cached_property
    def listing(self) -> Listing:
        return listing_of(self.function)

    def why_not(self, board: Board) -> str:
        """Say why the method can't run on this board, or return "" if it can."""
        return ""


@dataclass(frozen=True, kw_only=True)
class QueueMethod(Method):
    """A search with a `deque` or a `PriorityQueue`, which is recorded as it runs."""

    has_layers: bool = True  # it dequeues squares in order of distance
    has_stack: bool = False  # it uses its deque as a stack
    backtracks: bool = False  # the current square stays on the stack until it is a dead end
    uses_fast_engine: bool = False  # the fast engine plays it by layer, with no recording
    writes_grid: bool = False
    only_wastes_work: bool = False  # it is a mistake, but any result that it returns is correct
    key: Callable[[Square], Hashable] | None = None  # what it stores in place of a square
    estimate: Callable[[MoveSet, Square, Square], int] | None = None  # of the moves between two
    counts_distance: bool = True  # otherwise its priority is the estimate alone
    priority: str = "priority"  # the word on each card of its PriorityQueue
    order_in_words: str = "smallest priority first"  # that queue's caption

    def __post_init__(self) -> None:
        # The recorder sees that a distance has improved only when its entry is replaced.
        if self.uses_costs and "PriorityQueue" not in self.function.__code__.co_names:
            raise ValueError(
                f"The method {self.name} has uses_costs=True, so it must use a PriorityQueue. "
                "With a deque, the window can't show a distance that improves."
            )

    @property
    def walks_back(self) -> bool:
        """Whether it follows parents from the destination to build the path that it returns."""
        return bool(self.listing.lines_with(Role.WALK))

    def why_not(self, board: Board) -> str:
        return "" if self.uses_fast_engine else why_not_recorded(board, self.label)


@dataclass(frozen=True, kw_only=True)
class TableMethod(Method):
    """A DP, whose table the fast engine fills."""

    axis: int  # ROWS or COLUMNS

    def why_not(self, board: Board) -> str:
        return (
            ""
            if board.moves == RIGHT
            else "Dynamic programming (DP) works only if every move goes to the right."
        )


def why_not_recorded(board: Board, subject: str = "Recording each step") -> str:
    """Say that the board is too large to record step by step, or return "" if it is not."""
    if board.barriers.size <= MAX_SQUARES:
        return ""
    return (
        f"{subject} works only on a board of up to {MAX_SQUARES:,} squares. "
        f"This board has {board.barriers.size:,}."
    )
