"""What is on the board at one moment. Views draw a scene and know no rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from game.board import KING, MAZE, Board, BoolGrid, IntArray, MoveSet, Square
from game.runs.report import Tone

if TYPE_CHECKING:
    from game.picture.overlay import Overlay
    from game.picture.shapes import Stamp
    from game.picture.style import Theme

NO_SQUARES: IntArray = np.empty((0, 2), dtype=np.intp)


class Region(NamedTuple):
    """A rectangle of squares. It also indexes a grid."""

    rows: slice
    cols: slice

    def grown(self, margin: int) -> "Region":
        return Region(*(slice(max(side.start - margin, 0), side.stop + margin) for side in self))

    def in_blocks(self, block: int) -> "Region":
        return Region(*(slice(side.start // block, -(-side.stop // block)) for side in self))

    def holds(self, squares: IntArray) -> BoolGrid:
        rows, cols = squares.T
        in_rows = (self.rows.start <= rows) & (rows < self.rows.stop)
        inside: BoolGrid = in_rows & (self.cols.start <= cols) & (cols < self.cols.stop)
        return inside

    def where(self, grid: BoolGrid) -> list[Square]:
        found = np.argwhere(grid[self]).tolist()
        return [(row + self.rows.start, col + self.cols.start) for row, col in found]


class Ink(IntEnum):
    MOVE = auto()
    WAVE = auto()  # one of the many moves that make a layer
    REFUSED = auto()
    PATH = auto()
    OTHER_PATH = auto()
    TRUE_PATH = auto()  # It lies beside a mistaken one.
    MISTAKE = auto()
    PARENT = auto()
    WALKED = auto()  # The student made this move.
    BETTER = auto()  # The student could have made this move.
    BACK = auto()  # It points from a square to the square that found it.


class Arrow(NamedTuple):
    start: Square
    end: Square
    ink: Ink = Ink.MOVE


class Mark(Enum):
    CURRENT = auto()
    GUESS = auto()
    RIGHT = auto()
    WRONG = auto()
    MISSED = auto()
    DAMAGE = auto()
    OPENING = auto()  # Clearing this barrier would open a path.
    MEETING = auto()  # The searches from the two ends touch here.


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
    WALL = auto()
    PARENT = auto()
    VISITED = auto()
    FRONTIER = auto()
    UNNEEDED = auto()
    FLAG_VISITED = auto()
    FLAG_FRONTIER = auto()
    TINTED = auto()
    BARRIER_HIT = auto()
    NEIGHBOUR = auto()  # the ring on each move from the square that is pointed at
    TRUE_PATH = auto()
    SUM = auto()  # This is a label such as 3+1.
    ESTIMATE = auto()  # This is a label such as ≈2.


# For an overlay's sign, give a function that draws it, from its side in pixels and the theme.
Sign = LegendItem | Mark | Callable[[int, "Theme"], "Stamp"]
Legend = tuple[tuple[Sign, str], ...]
PIECES: Legend = (
    (LegendItem.SOURCE, "Source"),
    (LegendItem.DESTINATION, "Destination"),
    (LegendItem.BARRIER, "Barrier"),
)
TRUTH: Legend = ((LegendItem.TRUE_PATH, "True path"),)
LAYERS: Legend = (*PIECES, (LegendItem.VISITED, "BFS's layers"))
TAKEN = LegendItem.VISITED, "Taken from the queue"
QUEUED = LegendItem.FRONTIER, "Queued"
JUST_TAKEN = Mark.CURRENT, "Just taken"
SEARCH_LEGEND: Legend = (*PIECES, QUEUED, TAKEN)
# With these moves, an item of any legend is drawn as another.
_STAND_INS: dict[tuple[MoveSet, Sign], LegendItem] = {
    (KING, LegendItem.SOURCE): LegendItem.KING,
    (MAZE, LegendItem.SOURCE): LegendItem.WALKER,
    (MAZE, LegendItem.BARRIER): LegendItem.WALL,
}


@dataclass(frozen=True, eq=False)
class Numbers:
    """A square shows its value once 0 <= order <= now. A value of -1 then means infinity."""

    values: IntArray
    order: IntArray
    now: int
    new: int = 1  # So many of the latest orders came with this step.
    estimates: IntArray | None = None  # They guess the moves to go, and show as value+estimate.
    from_flag: BoolGrid | None = None  # These squares count from the destination.
    none: str = "∞"  # A value of -1 is written so.
    only_estimates: bool = False  # A square shows ≈estimate, since its value plays no part.

    def shows(self, square: Square) -> bool:
        return bool(0 <= self.order[square] <= self.now)


class MovedPiece(NamedTuple):
    """The piece, while the user moves it and it need not stand on the source."""

    square: Square
    came_from: Square | None = None  # it hops in from there


@dataclass(frozen=True, eq=False)
class Scene:
    board: Board
    numbers: Numbers | None = None
    frontier: IntArray = field(default_factory=lambda: NO_SQUARES)
    frontier_needed: bool = True
    shows_grid: bool = False  # Squares show the grid's 0 or 1, and not distances.
    # Arrows come from a function, because a large board has far more than anyone can see at once.
    arrows: Callable[[Region], list[Arrow]] = lambda region: []
    passing_arrows: Callable[[Region], list[Arrow]] = lambda region: []  # A path hides them.
    arrows_are_new: bool = True  # they came with this step, so they grow
    on_the_way: "OnTheWay | None" = None
    marks: Mapping[Square, Mark] = field(default_factory=dict)
    tags: Mapping[Square, Tag] = field(default_factory=dict)
    path: IntArray = field(default_factory=lambda: NO_SQUARES)
    mistaken_path: IntArray = field(default_factory=lambda: NO_SQUARES)
    true_path: IntArray = field(default_factory=lambda: NO_SQUARES)
    tinted: BoolGrid | None = None
    only_tinted: bool = False  # Other squares are drawn as if never reached.
    barriers_hit: BoolGrid | None = None
    openings: BoolGrid | None = None  # Clearing any one of these barriers would open a path.
    piece: MovedPiece | None = None
    overlays: tuple["Overlay", ...] = ()  # all else that an activity draws
    legend: Legend = SEARCH_LEGEND

    def __post_init__(self) -> None:
        moves = self.board.moves
        legend = tuple((_STAND_INS.get((moves, item), item), text) for item, text in self.legend)
        object.__setattr__(self, "legend", legend)

    @property
    def knight(self) -> Square:
        return self.piece.square if self.piece else self.board.source


# What to show in a scene's place while its step is under way, given the share of it that is done.
OnTheWay = Callable[[float], Scene]


def typical_depth(board: Board) -> int:
    """Return a few more layers than a search of this size of board usually takes.

    Colours, the timeline and the speed scale with this, so they can't give the answer away.
    """
    return max(max(board.shape) // board.moves.reach, sum(board.shape) // board.moves.span) + 5


def arrows_between(starts: IntArray, ends: IntArray, ink: Ink = Ink.MOVE) -> list[Arrow]:
    pairs = zip(starts.tolist(), ends.tolist(), strict=True)
    return [Arrow(tuple(start), tuple(end), ink) for start, end in pairs]
