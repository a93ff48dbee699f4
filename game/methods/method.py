"""What the rest of the program knows about a method: its kind, its words and its listing."""

import ast
import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from textwrap import dedent
from typing import Any, NamedTuple, Self

from game.board import RIGHT, Board, MoveSet, Square
from game.methods.grid import Grid

# One pass of a DP's outer loop fills one of these. Each also indexes a square.
ROWS = 0
COLUMNS = 1

MOST_SQUARES = 512 * 512  # recording every step is plain Python, and takes seconds at this size


class Kind(Enum):
    EXACT = auto()
    APPROXIMATE = auto()  # a fair method, but its path is not always the shortest
    MISTAKE = auto()


class Listing(NamedTuple):
    """A method's code as the window shows it. Lines count from 0."""

    lines: tuple[str, ...]
    changed: frozenset[int] = frozenset()  # the lines that set a variant apart

    def containing(self, *fragments: str) -> frozenset[int]:
        """Return the numbers of the lines that hold any of these."""
        return frozenset(
            number
            for number, line in enumerate(self.lines)
            if any(fragment in line for fragment in fragments)
        )


@dataclass(frozen=True, kw_only=True)
class Method:
    """The catalogue describes a method for a knight, and `for_moves` adapts it to a board."""

    name: str
    label: str
    summary: str
    function: Callable[[Grid, Square, Square], int | list[Square]]  # gives a distance or a path
    kind: Kind = Kind.EXACT
    specialist: bool = False  # a first lecture does without it, so menus list it apart
    changed: tuple[str, ...] = ()  # fragments of the lines that set it apart from its model
    same_as_bfs: bool = False  # gives BFS's path, and BFS's pushes if it has a queue

    def for_moves(self, moves: MoveSet) -> Self:
        """Return the method with the kind, summary and estimate that it has with these moves."""
        return self

    @property
    def exact(self) -> bool:
        return self.kind is Kind.EXACT

    @property
    def mistaken(self) -> bool:
        return self.kind is Kind.MISTAKE

    @cached_property
    def listing(self) -> Listing:
        """Return the body of the function that runs, with its changed lines marked."""
        first = definition_of(self.function).body[0].lineno
        body = inspect.getsource(self.function).splitlines()[first - 1 :]
        lines = tuple(dedent("\n".join(body)).splitlines())
        return Listing(lines, Listing(lines).containing(*self.changed))

    def why_not(self, board: Board) -> str:
        """Say why the method can't take this board, or return "" if it can."""
        return ""


@dataclass(frozen=True, kw_only=True)
class QueueMethod(Method):
    """A search with a `deque` or a `PriorityQueue`, which is recorded as it runs."""

    has_layers: bool = True  # squares leave each queue in order of distance
    takes_newest: bool = False  # its deque is a stack
    any_size: bool = False  # the fast engine plays it by layer, with no recording
    writes_grid: bool = False
    walks_back: bool = False  # keeps parents, and follows them to build the `path` it returns
    key: Callable[[Square], Hashable] | None = None  # what it remembers in place of a square
    estimate: Callable[[Square, Square], int] | None = None  # of the moves between two squares
    counts_distance: bool = True  # otherwise its priority is the estimate alone
    priority: str = "priority"  # the word for what it gives its PriorityQueue
    order_in_words: str = "least priority first"  # that queue's caption
    # Gives the fields that depend on the moves, with their values for one move set.
    varies: Callable[[MoveSet], dict[str, Any]] | None = None

    def for_moves(self, moves: MoveSet) -> Self:
        return replace(self, **self.varies(moves)) if self.varies else self

    def why_not(self, board: Board) -> str:
        return "" if self.any_size else why_not_recorded(board, self.label)


@dataclass(frozen=True, kw_only=True)
class TableMethod(Method):
    """A DP, whose table the fast engine fills."""

    axis: int

    def why_not(self, board: Board) -> str:
        return "" if board.moves == RIGHT else "A DP needs right-only moves."


def why_not_recorded(board: Board, subject: str = "This") -> str:
    """Say that the board is too large to record step by step, or return "" if it is not."""
    if board.barriers.size <= MOST_SQUARES:
        return ""
    return (
        f"{subject} records every square, which works up to {MOST_SQUARES:,} squares. "
        f"The board has {board.barriers.size:,}."
    )


def definition_of(function: Callable[..., object]) -> ast.FunctionDef:
    """Parse a function afresh, without its docstring, which could give a lesson's answer away."""
    definition = ast.parse(dedent(inspect.getsource(function))).body[0]
    assert isinstance(definition, ast.FunctionDef)
    if ast.get_docstring(definition):
        del definition.body[0]
    return definition
