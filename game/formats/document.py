"""What a reader takes and gives: options, then a document or a question for the user."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.board import KNIGHT, Board, BoolGrid, MoveSet, Square, UserError

SOURCE, DESTINATION = ROLES = ("source", "destination")


@dataclass(frozen=True)
class Lesson:
    """The lesson keys of a `.knight` file. A missing key is empty."""

    title: str = ""
    question: str = ""
    explanation: str = ""
    method: str = ""
    view: str = ""
    compare: str = ""
    code: str = ""
    play: bool = False


@dataclass(frozen=True)
class Document:
    board: Board
    lesson: Lesson | None = None
    unknown_keys: tuple[tuple[str, str], ...] = ()  # They are kept so that saving loses nothing.


@dataclass(frozen=True)
class ReadOptions:
    """What the user said besides the text. `source`, `destination` and `moves` overrule it."""

    source: Square | None = None
    destination: Square | None = None
    moves: MoveSet | None = None
    open_value: int = 0
    default_moves: MoveSet = KNIGHT
    in_window: bool = False  # Messages then name buttons, and not flags.


@dataclass(frozen=True)
class Reading:
    document: Document
    form: str
    notes: tuple[str, ...] = ()  # These sentences say what was assumed.
    whole: bool = False  # Saving what was read over the text would lose nothing but layout.
    line: int = 1  # It starts here, in a text of several lessons.


class Doubt(NamedTuple):
    """A line that keeps us from answering. `reason` follows 'Line 3 has "...", which'."""

    line: int
    reason: str = "may change what the grid means"
    words: str = ""  # This part of the line is in doubt.


@dataclass(frozen=True)
class Choices:
    """A user's answer to "Is this the board?"."""

    grid: int = 0  # This is an index into `UnsureError.grids`.
    one_is_open: bool = False
    from_one: bool = False  # The written endpoints count from 1.
    swapped: bool = False  # The written endpoints give the col first.
    moves: MoveSet = KNIGHT
    source: Square | None = None  # A clicked endpoint overrules the text.
    destination: Square | None = None


@dataclass(eq=False)
class Grid:
    """A grid that was found in a text, with what the text says about it."""

    cells: BoolGrid  # It is true for 1 and for a drawn barrier.
    line: int
    form: str = ""  # It fits "Read a 5x7 board from ...".
    in_digits: bool = False  # Only then can 1 mean open.
    marked: dict[str, Square] = field(default_factory=dict)  # Letters mark these endpoints.
    written: dict[str, Square] = field(default_factory=dict)  # Numbers give these endpoints.
    from_one: bool = False  # Its rows and cols are numbered from 1.
    moves: MoveSet | None = None
    notes: list[str] = field(default_factory=list)
    if_unsized: Doubt | None = None  # It counts if the text gives no size.
    if_written: Doubt | None = None  # It counts if an endpoint is given in numbers.
    if_missing: Doubt | None = None  # It counts if an endpoint is not given.

    @property
    def has_endpoints(self) -> bool:
        return len(self.marked | self.written) == len(ROLES)

    def barriers(self, choices: Choices) -> BoolGrid:
        if not (choices.one_is_open and self.in_digits):
            return self.cells
        barriers = ~self.cells
        for square in self.marked.values():
            barriers[square] = False
        return barriers

    def endpoints(self, choices: Choices) -> tuple[Square | None, Square | None]:
        """Return the source and the destination. Either may be missing, or off the grid."""
        first, found = int(choices.from_one), {}
        for role, (row, col) in self.written.items():
            row, col = row - first, col - first
            found[role] = (col, row) if choices.swapped else (row, col)
        found |= self.marked
        return choices.source or found.get(SOURCE), choices.destination or found.get(DESTINATION)

    def endpoints_or_corners(self, choices: Choices, barriers: BoolGrid) -> tuple[Square, Square]:
        """A missing source is the first open square, and a missing destination the bottom right."""
        (rows, cols), (source, destination) = barriers.shape, self.endpoints(choices)
        return source or divmod(int(barriers.argmin()), cols), destination or (rows - 1, cols - 1)

    def board(self, choices: Choices) -> Board:
        """Build the board, or raise UserError if an endpoint can't be where it is."""
        barriers = self.barriers(choices)
        if barriers.all():
            raise UserError("Every square is a barrier, so the knight has nowhere to stand.")
        return Board(barriers, *self.endpoints_or_corners(choices, barriers), choices.moves)


@dataclass(eq=False)
class UnsureError(UserError):
    """The text holds a grid, but only the user can say what the problem is."""

    message: str
    grids: tuple[Grid, ...]
    suggested: Choices
    line_number: int
    line: str  # This part of that line is safe to show.
    lesson: Lesson | None = None
    unknown_keys: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return self.message

    def board(self, choices: Choices) -> Board:
        return self.grids[choices.grid].board(choices)

    def reading(self, choices: Choices) -> Reading:
        """Return what `read_board` would have, had the text said what the user chose."""
        document = Document(self.board(choices), self.lesson, self.unknown_keys)
        return Reading(document, self.grids[choices.grid].form)
