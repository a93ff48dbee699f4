"""Makes a board of a grid and the user's options, or else puts a question to the user."""

from dataclasses import dataclass, replace

import numpy as np

from game.board import KNIGHT, MAZE, RIGHT, Board, BoolGrid, Square, UserError, name_of
from game.formats.document import ROLES, Doubt, ParsedGrid, ReadChoices, ReadOptions, UnsureError
from game.formats.text import Lines, excerpt
from game.formats.titles import moves_named_by

_FAR_ALONG_A_LINE = 60  # characters


@dataclass
class Draft:
    """A text whose grids are found, but whose board is not yet made. The first grid is read."""

    text: str
    grids: list[ParsedGrid]
    options: ReadOptions

    @property
    def grid(self) -> ParsedGrid:
        return self.grids[0]

    @property
    def choices(self) -> ReadChoices:
        """What the options say, or else the text, or else the defaults."""
        options = self.options
        return ReadChoices(
            one_is_open=options.open_value == 1,
            from_one=self.grid.from_one,
            moves=options.moves or self.grid.moves or options.default_moves,
            source=options.source,
            destination=options.destination,
        )

    def check_moves(self, names: Lines, suggested: ReadChoices) -> None:
        """If no moves are given, ask when a name or a rim of barriers points to other moves.

        `names` are the titles and the names of variables. `suggested` goes with the question.
        """
        if self.options.moves or self.grid.moves:
            return
        default = self.options.default_moves
        signs = [
            (moves_named_by(name), line, "suggests that the board uses") for line, name in names
        ]
        if is_walled_in(self.grid.barriers(suggested)):
            signs.append(
                (MAZE, self.grid.line, "starts a border of barriers, so the board may use")
            )
        for moves, line, reason in signs:
            if moves and moves != default:
                remedy = f"For {default.phrase}, add --moves {default.name}."
                if self.options.in_window:
                    remedy = "Choose the moves below."
                doubt = Doubt(line, f"{reason} {moves.phrase}", remedy=remedy)
                raise self.question_about(doubt, replace(suggested, moves=moves))

    def make_board(self) -> Board:
        """Make the board, and note on the grid each default that is used."""
        grid = self.grid
        choices = self.choices
        source, destination = grid.endpoints(choices)
        if grid.if_missing and not (source and destination):
            raise self.question_about(grid.if_missing, choices)
        if both_stand_on_1(grid, choices):
            advice = "If 1 means open in this puzzle, add --open 1."
            if self.options.in_window:
                advice = "Perhaps 1 means an open square on this board."
            message = (
                "The source and the destination are both on a 1, which normally means a barrier. "
                f"{advice}"
            )
            raise self.question(message, grid.line, replace(choices, one_is_open=True))
        try:
            board = grid.board(choices)
        except UserError as error:  # counting from 1, or swapping row and col, may put it right
            raise self.question(str(error), grid.line, choices) from None

        if not self.options.in_window:  # the window shows where the endpoints went
            self._check_defaults(board, source, destination)
        if note := self._note_on_defaults(board, source, destination):
            grid.notes.append(note)
        if board.barriers[board.destination]:
            square = name_of(board.destination)
            grid.notes.append(f"The destination {square} is on a barrier, so the answer is -1.")
        if choices.one_is_open and not grid.in_digits:
            grid.notes.append(
                "This board is not written with 0 and 1, so the setting that 1 is open has no "
                "effect."
            )
        if grid.from_one and grid.written:
            grid.notes.append(
                "The rows are numbered from 1, so the source and the destination were also "
                "counted from 1."
            )
        return board

    def _check_defaults(
        self, board: Board, source: Square | None, destination: Square | None
    ) -> None:
        """Refuse a surprising default. `source` and `destination` are None if not given."""
        if source is None and board.source != (0, 0):
            raise UserError(
                "The text gives no source, and the top left square is a barrier. "
                "Choose a source with --source ROW,COL."
            )
        starts_on_destination = board.source == board.destination and board.source != (0, 0)
        if destination is None and starts_on_destination and not self.options.source:
            raise UserError(
                "The text gives no destination, and the bottom right square is already the "
                "source. Choose a destination with --destination ROW,COL."
            )

    def _note_on_defaults(
        self, board: Board, source: Square | None, destination: Square | None
    ) -> str:
        """Say where a missing endpoint was put, or return "" if both were given."""
        place = "the top left" if board.source == (0, 0) else "the first open square"
        start = f"{place} {name_of(board.source)}"
        end = f"the bottom right {name_of(board.destination)}"
        if source and destination:
            return ""
        if destination:
            return f"The text gives no source, so the source is {start}."
        if source:
            return f"The text gives no destination, so the destination is {end}."

        piece = board.moves.piece
        note = (
            f"The text gives no source or destination, so the {piece} goes from {start} to {end}."
        )
        if board.moves == KNIGHT:  # LintCode 630 gives none either
            in_window = self.options.in_window
            action = f'choose "{RIGHT.label}"' if in_window else f"add --moves {RIGHT.name}"
            note += f" It uses {KNIGHT.phrase}. For LintCode 630, {action}."
        return note

    # Questions

    def question(self, message: str, line: int, suggested: ReadChoices) -> UnsureError:
        return UnsureError(message, tuple(self.grids), suggested, line, self.excerpt_of(line))

    def question_about(self, doubt: Doubt, suggested: ReadChoices) -> UnsureError:
        """Quote the line in doubt. A command also suggests the flags that would answer it."""
        message = self.describe(doubt)
        if self.options.in_window:
            message += " If the board is correct as shown, press Enter."
        else:
            rows, cols = self.grid.cells.shape
            message += (
                f" To use the {rows}x{cols} grid on line {self.grid.line} anyway, add these "
                "flags. Check them first; rows and columns count from 0: "
                f"{_flags_for(self.grid, suggested)}"
            )
        shown = self.excerpt_of(doubt.line, doubt.words)
        return UnsureError(message, tuple(self.grids), suggested, doubt.line, shown)

    def describe(self, doubt: Doubt) -> str:
        shown = self.excerpt_of(doubt.line, doubt.words)
        return f'Line {doubt.line} has "{shown}", which {doubt.reason}. {doubt.remedy}'.rstrip()

    def excerpt_of(self, number: int, words: str = "") -> str:
        """Return the start of a line, or the words in doubt if they are far along it."""
        line = self.text.split("\n", number)[number - 1]
        if line.find(words) >= _FAR_ALONG_A_LINE:
            return f"...{excerpt(words)}"
        return excerpt(line)


def is_walled_in(barriers: BoolGrid) -> bool:
    """Say whether a grid is at least 5x5, and its rim is a wall with at most two gaps in it."""
    if min(barriers.shape) < 5:
        return False
    top_sides = [np.rot90(barriers, turns)[0, :-1] for turns in range(4)]
    rim = np.concatenate(top_sides)  # clockwise from the top left
    gap_starts = ~rim & np.roll(rim, 1)  # a gap may be several squares wide
    return bool(rim.mean() > 0.5 and gap_starts.sum() <= 2)


def both_stand_on_1(grid: ParsedGrid, choices: ReadChoices) -> bool:
    """Say whether both endpoints are on a 1, which is a sign that 1 means open."""
    if choices.one_is_open or not grid.in_digits:
        return False
    rows, cols = grid.cells.shape
    for square in grid.endpoints(choices):
        if square is None:
            return False
        row, col = square
        if not (0 <= row < rows and 0 <= col < cols and grid.cells[row, col]):
            return False
    return True


def _flags_for(grid: ParsedGrid, suggested: ReadChoices) -> str:
    """Write the suggestion as flags, with ROW,COL for an endpoint that is not known."""
    flags = []
    for role, square in zip(ROLES, grid.endpoints(suggested), strict=True):
        if square and min(square) >= 0:
            flags.append(f"--{role} {square[0]},{square[1]}")
        else:
            flags.append(f"--{role} ROW,COL")
    flags.append(f"--moves {suggested.moves.name}")
    if suggested.one_is_open:
        flags.append("--open 1")
    return " ".join(flags)
