"""What the reader takes and gives: options, then a document or a question for the user."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.board import KNIGHT, Board, BoolGrid, CostGrid, MoveSet, Square, UserError

SOURCE = "source"
DESTINATION = "destination"
ROLES = (SOURCE, DESTINATION)  # of the two endpoints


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
    """All that Save writes for one board."""

    board: Board
    lesson: Lesson | None = None
    unknown_keys: tuple[tuple[str, str], ...] = ()  # kept, so that saving loses nothing

    @property
    def lesson_or_empty(self) -> Lesson:
        """The lesson keys, which are all empty if the file has none."""
        return self.lesson or Lesson()

    @property
    def is_lesson(self) -> bool:
        """Whether it has lesson keys. A plain board may name its method, and is still no lesson."""
        if self.lesson and self.lesson.method:
            return self.lesson != Lesson(method=self.lesson.method)
        return self.lesson is not None

    def with_method(self, name: str) -> "Document":
        """Return the document with this `method:` key, or with none if the name is empty."""
        if not name and not self.is_lesson:
            return replace(self, lesson=None)
        return replace(self, lesson=replace(self.lesson_or_empty, method=name))


@dataclass(frozen=True)
class ReadOptions:
    """What the user said besides the text. `source`, `destination` and `moves` overrule it."""

    source: Square | None = None
    destination: Square | None = None
    moves: MoveSet | None = None
    open_value: int = 0
    default_moves: MoveSet = KNIGHT
    in_window: bool = False  # messages then name buttons, and not flags


@dataclass(frozen=True)
class Reading:
    """A document, and how it was read."""

    document: Document
    format_name: str  # completes "Read a 5x7 board from ..."
    notes: tuple[str, ...] = ()  # sentences on what was assumed
    is_lossless: bool = False  # saving the document over the text would lose nothing but layout
    line: int = 1  # where it starts, in a text of several lessons


class Doubt(NamedTuple):
    """A line that may change what the grid means, so that the user must be asked about it."""

    line: int
    reason: str = "may change what the grid means"  # completes 'Line 3 has "...", which'
    words: str = ""  # the part of the line that is in doubt
    remedy: str = ""  # how to give the answer that no flag or button can


class Gap(NamedTuple):
    """Empty rows of a spreadsheet beside a title or a label. They may be no part of the board."""

    edge: str  # "top" or "bottom"
    line: int  # of the outermost row
    rows: int


@dataclass(frozen=True)
class ReadChoices:
    """A user's answer to "Is this the board?"."""

    grid: int = 0  # an index into `UnsureError.grids`
    digit_1_is_open: bool = False
    counts_from_one: bool = False  # the written endpoints count from 1
    gives_col_first: bool = False  # the written endpoints give the col first
    moves: MoveSet = KNIGHT
    source: Square | None = None  # a clicked endpoint overrules the text
    destination: Square | None = None
    dropped_top: int = 0  # rows of a `Gap`
    dropped_bottom: int = 0


@dataclass(eq=False)
class ParsedGrid:
    """A grid that was found in a text, with what the text says about it.

    It is not yet a board: that takes `ReadChoices`, from the user's flags or clicks.
    """

    cells: BoolGrid  # true for 1 and for a drawn barrier
    line: int
    form: str = ""
    costs: CostGrid | None = None  # only a .knight file has them
    is_written_in_digits: bool = False  # only then can 1 mean open
    marked_endpoints: dict[str, Square] = field(default_factory=dict)  # drawn as letters, by role
    written_endpoints: dict[str, Square] = field(default_factory=dict)  # given in numbers
    counts_from_one: bool = False  # its rows and columns are numbered from 1
    moves: MoveSet | None = None
    notes: list[str] = field(default_factory=list)
    gaps: tuple[Gap, ...] = ()
    doubt_if_no_size: Doubt | None = None  # a size in the text, such as "3x4", would settle it
    doubt_about_counting: Doubt | None = None  # it matters only if an endpoint is given in numbers
    doubt_if_no_endpoint: Doubt | None = None

    @property
    def has_endpoints(self) -> bool:
        return len(self.marked_endpoints | self.written_endpoints) == len(ROLES)

    def barriers(self, choices: ReadChoices) -> BoolGrid:
        """Return the barriers, with 0 and 1 exchanged and edge rows dropped as chosen."""
        barriers = self.cells
        if choices.digit_1_is_open and self.is_written_in_digits:
            barriers = ~self.cells
            for square in self.marked_endpoints.values():
                barriers[square] = False
        return barriers[choices.dropped_top : len(barriers) - choices.dropped_bottom]

    def endpoints(self, choices: ReadChoices) -> tuple[Square | None, Square | None]:
        """Return the source and the destination. Either may be missing, or off the grid."""
        source = choices.source or self._endpoint(SOURCE, choices)
        destination = choices.destination or self._endpoint(DESTINATION, choices)
        return source, destination

    def _endpoint(self, role: str, choices: ReadChoices) -> Square | None:
        if role in self.marked_endpoints:
            row, col = self.marked_endpoints[role]
            return row - choices.dropped_top, col
        if role not in self.written_endpoints:
            return None
        row, col = self.written_endpoints[role]
        if choices.counts_from_one:
            row -= 1
            col -= 1
        return (col, row) if choices.gives_col_first else (row, col)

    def endpoints_or_corners(
        self, choices: ReadChoices, barriers: BoolGrid
    ) -> tuple[Square, Square]:
        """Return both endpoints, with the first open square and the bottom right as defaults."""
        rows, cols = barriers.shape
        source, destination = self.endpoints(choices)
        if source is None:
            first_open = int(barriers.argmin())
            source = divmod(first_open, cols)
        if destination is None:
            destination = (rows - 1, cols - 1)
        return source, destination

    def board(self, choices: ReadChoices) -> Board:
        """Build the board, or raise UserError if an endpoint can't be where it is."""
        barriers = self.barriers(choices)
        if barriers.all():
            raise UserError("Every square is a barrier, so there is no square for the source.")
        source, destination = self.endpoints_or_corners(choices, barriers)
        return Board(barriers, source, destination, choices.moves, self.costs)


@dataclass(eq=False)
class UnsureError(UserError):
    """The text holds a grid, but only the user can say which board is meant."""

    message: str
    grids: tuple[ParsedGrid, ...]
    suggested: ReadChoices
    line_number: int
    line: str  # a part of that line that is safe to show
    lesson: Lesson | None = None
    unknown_keys: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return self.message

    def board(self, choices: ReadChoices) -> Board:
        return self.grids[choices.grid].board(choices)

    def reading(self, choices: ReadChoices) -> Reading:
        """Return what `read_board` would have, had the text said what the user chose."""
        document = Document(self.board(choices), self.lesson, self.unknown_keys)
        return Reading(document, self.grids[choices.grid].form)
