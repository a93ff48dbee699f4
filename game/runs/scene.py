"""What is on the board at one position of a run. Views draw a scene and know no rules."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from game.board import KING, MAZE, Board, BoolGrid, IntArray, Square
from game.runs.report import Tone

NO_SQUARES: IntArray = np.empty((0, 2), dtype=np.intp)
COST_SAMPLES_A_SIDE = 64
SPARE_LAYERS = 5  # for detours round barriers


class Region(NamedTuple):
    """A rectangle of squares. It also indexes a grid."""

    rows: slice
    cols: slice

    def grown(self, margin: int) -> "Region":
        rows, cols = (slice(max(side.start - margin, 0), side.stop + margin) for side in self)
        return Region(rows, cols)

    def in_blocks(self, block: int) -> "Region":
        """Return the blocks that it touches, if the board is cut into blocks of this side."""
        rows, cols = (slice(side.start // block, math.ceil(side.stop / block)) for side in self)
        return Region(rows, cols)

    def contains_each(self, squares: IntArray) -> BoolGrid:
        """Tell for each square whether it is inside."""
        rows, cols = squares.T
        in_rows = (self.rows.start <= rows) & (rows < self.rows.stop)
        in_cols = (self.cols.start <= cols) & (cols < self.cols.stop)
        inside: BoolGrid = in_rows & in_cols
        return inside

    def where(self, grid: BoolGrid) -> list[Square]:
        """Return the squares inside that are set in a grid of the whole board."""
        found = np.argwhere(grid[self]).tolist()
        return [(row + self.rows.start, col + self.cols.start) for row, col in found]


class ArrowKind(IntEnum):
    """What an arrow means, which decides how it is drawn."""

    MOVE = auto()
    LAYER = auto()  # one of the many moves that make a layer
    REFUSED = auto()
    PATH = auto()
    OTHER_PATH = auto()
    TRUE_PATH = auto()  # beside a mistaken one
    MISTAKE = auto()
    PARENT = auto()
    WALKED = auto()  # a move that the student made
    BETTER = auto()  # a move that the student could have made
    TO_PARENT = auto()  # from a square to its parent
    BACKTRACK = auto()  # a step back along the current path


class Arrow(NamedTuple):
    start: Square
    end: Square
    kind: ArrowKind = ArrowKind.MOVE


class Improvement(NamedTuple):
    """A square has just been given a smaller distance, and with it a new parent."""

    square: Square
    old_distance: int
    old_parent: Square | None  # None if the method keeps no parents


class Mark(Enum):
    """A ring on a square. Some have a sign, such as a tick."""

    CURRENT = auto()
    GUESS = auto()
    RIGHT = auto()
    WRONG = auto()
    MISSED = auto()
    MISTAKE = auto()
    OPENING = auto()  # a barrier whose removal would open a path
    MEETING = auto()  # where the searches from the two ends meet


class Tag(NamedTuple):
    """A few words on a square."""

    text: str
    tone: Tone = Tone.QUIET


class LegendItem(Enum):
    """The things that a legend can explain."""

    SOURCE = auto()
    KING = auto()
    WALKER = auto()
    DESTINATION = auto()
    BARRIER = auto()
    PARENT = auto()
    VISITED = auto()
    FRONTIER = auto()
    UNNEEDED = auto()
    DESTINATION_VISITED = auto()
    DESTINATION_FRONTIER = auto()
    TINTED = auto()
    BARRIER_HIT = auto()
    TRUE_PATH = auto()
    MISTAKEN_PATH = auto()
    CURRENT_PATH = auto()
    BACKTRACK = auto()
    OLD_DISTANCE = auto()
    OLD_PARENT = auto()
    MUD = auto()
    SUM = auto()  # a label such as 3+1
    ESTIMATE = auto()  # a label such as ≈2


# For an overlay's sign, give a function that draws it, from its side in pixels and the theme.
Sign = LegendItem | Mark | Callable[[int, Any], Any]
Legend = tuple[tuple[Sign, str], ...]
PIECES: Legend = (
    (LegendItem.SOURCE, "Source"),
    (LegendItem.DESTINATION, "Destination"),
    (LegendItem.BARRIER, "Barrier"),
)
TRUTH: Legend = ((LegendItem.TRUE_PATH, "Shortest path"),)
LAYERS: Legend = (*PIECES, (LegendItem.VISITED, "Visited by BFS"))
QUEUED = LegendItem.FRONTIER, "In the queue"
SEARCH_LEGEND: Legend = (*PIECES, QUEUED, (LegendItem.VISITED, "Dequeued"))
# With these moves, the piece on the source is not a knight.
_PIECE_SYMBOLS = {KING: LegendItem.KING, MAZE: LegendItem.WALKER}


@dataclass(frozen=True, eq=False)
class Numbers:
    """The numbers on the squares. Each shows once 0 <= numbered_at <= now.

    So every step of a run can share the same two grids, and differ only in `now`.
    """

    values: IntArray
    numbered_at: IntArray  # when each square gets its number, or -1 for never
    now: int
    step_duration: int = 1  # how far this step moved `now`; those numbers are animated
    estimates: IntArray | None = None  # of the moves to go, shown as value+estimate
    from_destination: BoolGrid | None = None  # the squares that count from the destination
    unreached_text: str = "∞"  # how a value of -1 is written
    shows_only_estimates: bool = False  # show ≈estimate, since the value plays no part

    def shows(self, square: Square) -> bool:
        return bool(0 <= self.numbered_at[square] <= self.now)


class Decoration:
    """Something that an activity draws over the board. `picture/overlay.py` extends this class."""


class MovedPiece(NamedTuple):
    """The piece, while the user moves it and it need not stand on the source."""

    square: Square
    came_from: Square | None = None  # it hops in from there


@dataclass(frozen=True, eq=False)
class Scene:
    """Everything that is drawn on the board at one moment, and the legend that explains it."""

    board: Board
    numbers: Numbers | None = None
    frontier: IntArray = field(default_factory=lambda: NO_SQUARES)
    is_search_running: bool = True  # False for squares left in the queue when the search has ended
    shows_input_grid: bool = False  # the grid's 0 or 1 in place of distances
    # Arrows come from a function, because a large board has far more than anyone can see at once.
    arrows_in: Callable[[Region], list[Arrow]] = lambda region: []
    arrows_before_path: Callable[[Region], list[Arrow]] = lambda region: []  # until it is drawn
    arrows_are_new: bool = True  # they came with this step, so they grow
    during_step: "SceneDuringStep | None" = None
    marks: Mapping[Square, Mark] = field(default_factory=dict)
    tags: Mapping[Square, Tag] = field(default_factory=dict)
    improvements: tuple[Improvement, ...] = ()
    current_path: IntArray = field(default_factory=lambda: NO_SQUARES)  # the stack of a DFS
    path: IntArray = field(default_factory=lambda: NO_SQUARES)
    mistaken_path: IntArray = field(default_factory=lambda: NO_SQUARES)
    true_path: IntArray = field(default_factory=lambda: NO_SQUARES)
    tinted: BoolGrid | None = None
    shows_only_tinted: bool = False  # draw the other squares as if never reached
    barriers_hit: BoolGrid | None = None
    openings: BoolGrid | None = None  # barriers, any one of which could be cleared for a path
    piece: MovedPiece | None = None
    overlays: tuple[Decoration, ...] = ()  # all else that an activity draws
    legend: Legend = SEARCH_LEGEND

    def __post_init__(self) -> None:
        """Adapt the legend's (symbol, label) pairs to the board, and add any that it needs."""
        piece = _PIECE_SYMBOLS.get(self.board.moves, LegendItem.SOURCE)
        legend = tuple(
            (piece if symbol == LegendItem.SOURCE else symbol, label)
            for symbol, label in self.legend
        )
        if legend and self.board.has_mud:  # a scene with no legend keeps none
            costs = self.board.mud_costs
            cost = costs[0] if len(costs) == 1 else "more"
            legend += ((LegendItem.MUD, f"Mud (costs {cost} to leave)"),)
        if self.improvements:
            legend += ((LegendItem.OLD_DISTANCE, "Old distance"),)
        if self.arrows_to_old_parents:
            legend += ((LegendItem.OLD_PARENT, "Old parent"),)
        legend = tuple(dict(legend).items())  # drop repeats, since copying a scene runs this again
        object.__setattr__(self, "legend", legend)  # since the class is frozen

    @property
    def arrows_to_old_parents(self) -> list[Arrow]:
        return [
            Arrow(square, parent, ArrowKind.MISTAKE)
            for square, _, parent in self.improvements
            if parent
        ]

    @property
    def piece_square(self) -> Square:
        """Where the piece stands, whichever piece it is."""
        return self.piece.square if self.piece else self.board.source


# What to show in a scene's place while its step is under way, given the share of it that is done.
SceneDuringStep = Callable[[float], Scene]


def typical_depth(board: Board) -> int:
    """Return a few more layers than a search of this size of board usually takes.

    Colours, the timeline and the speed scale with this, so they can't give the answer away.
    """
    # A knight's move is 2 squares by 1. So its `reach` is 2, and its `span` is 2 + 1 = 3.
    along_a_side = max(board.shape) // board.moves.reach
    corner_to_corner = sum(board.shape) // board.moves.span
    moves = max(along_a_side, corner_to_corner) + SPARE_LAYERS
    if board.costs is None:
        return moves
    # With mud, multiply by the cost of a typical move. A cheapest path prefers cheap squares, and
    # so does the harmonic mean, 1 / mean(1 / cost). A sample keeps this quick on a large board.
    spacing = max(board.shape) // COST_SAMPLES_A_SIDE + 1
    sample = board.costs[::spacing, ::spacing]
    return round(moves / float(np.mean(1 / sample)))


def joined_legend(scenes: Iterable[Scene]) -> Legend:
    """Return one legend for several boards. The first one's order and words win."""
    labels: dict[Sign, str] = {}
    for scene in scenes:
        for item, label in scene.legend:
            labels.setdefault(item, label)
    return tuple(labels.items())


def arrows_between(
    starts: IntArray, ends: IntArray, kind: ArrowKind = ArrowKind.MOVE
) -> list[Arrow]:
    return list(map(Arrow, _squares_in(starts), _squares_in(ends), repeat(kind)))


def _squares_in(array: IntArray) -> Iterator[Square]:
    rows, cols = array.reshape(-1, 2).T.tolist()
    return zip(rows, cols, strict=True)
