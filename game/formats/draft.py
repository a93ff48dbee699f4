"""Makes a board of a grid and the user's options, or else puts a question to the user.

A grid is only the squares. A board adds the moves, the source and the destination. A question is
an UnsureError, with choices that the user can accept or change. A doubt is a line to ask about.
"""

from dataclasses import dataclass, replace

import numpy as np

from game.board import KNIGHT, MAZE, RIGHT, Board, BoolGrid, UserError, name_of
from game.formats.document import ROLES, Doubt, ParsedGrid, ReadChoices, ReadOptions, UnsureError
from game.formats.text import Lines, excerpt
from game.formats.titles import moves_named_by

_FAR_ALONG_A_LINE = 60  # characters
_TOP_LEFT = (0, 0)


@dataclass
class Draft:
    """A text whose grids are found, but whose board is not yet made. The first grid is read.

    `options` are what the user gave, such as --source. `choices` add the text and the defaults.
    """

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
            digit_1_is_open=options.open_value == 1,
            counts_from_one=self.grid.counts_from_one,
            moves=options.moves or self.grid.moves or options.default_moves,
            source=options.source,
            destination=options.destination,
        )

    def ask_if_other_moves_are_likely(self, suggested: ReadChoices, titles: Lines) -> None:
        """Ask which moves to use, if none are given and the default moves look wrong.

        They look wrong if a title has a word such as "maze", or if barriers surround the grid.
        """
        if self.options.moves or self.grid.moves:
            return
        default = self.options.default_moves
        remedy = f"To use {default.phrase}, add --moves {default.name} to the command."
        if self.options.in_window:
            remedy = "Choose the moves below."

        for line, title in titles:
            moves = moves_named_by(title)
            if moves and moves != default:
                doubt = Doubt(line, f"suggests that the board uses {moves.phrase}", remedy=remedy)
                raise self.question_about(doubt, replace(suggested, moves=moves))
        barriers = self.grid.barriers(suggested)  # the choices say whether 0 or 1 is a barrier
        if default != MAZE and is_walled_in(barriers):
            reason = f"starts a border of barriers, so the board may use {MAZE.phrase}"
            doubt = Doubt(self.grid.line, reason, remedy=remedy)
            raise self.question_about(doubt, replace(suggested, moves=MAZE))

    def make_board(self) -> Board:
        """Return the board, and add notes to the grid. Raise a question if it looks misread."""
        grid = self.grid
        choices = self.choices
        source, destination = grid.endpoints(choices)  # each is None if it is not given
        if grid.doubt_if_no_endpoint and not (source and destination):
            raise self.question_about(grid.doubt_if_no_endpoint, choices)
        if both_endpoints_are_on_1(grid, choices):  # so 1 may mean open, and not a barrier
            raise self._question_about_ones()
        try:
            board = grid.board(choices)
        except UserError as error:
            # The text may count from 1 or give the column first, so ask the user and don't refuse.
            raise self.question(str(error), grid.line, choices) from None

        if not self.options.in_window:  # in the window, the user sees where the endpoints went
            self._refuse_surprising_defaults(board)
        if note := self._note_on_defaults(board):
            grid.notes.append(note)
        self._note_surprises(board)
        return board

    def _question_about_ones(self) -> UnsureError:
        message = "The source and the destination are both on a 1, which normally means a barrier. "
        if self.options.in_window:
            message += "Perhaps 1 means an open square on this board."
        else:
            message += "If a 1 means an open square in this puzzle, add --open 1 to the command."
        return self.question(message, self.grid.line, replace(self.choices, digit_1_is_open=True))

    def _note_surprises(self, board: Board) -> None:
        """Add a note to the grid for each thing about the board that the user may not expect."""
        grid = self.grid
        if board.barriers[board.destination]:
            square = name_of(board.destination)
            grid.notes.append(f"The destination {square} is on a barrier, so the answer is -1.")
        if self.choices.digit_1_is_open and not grid.is_written_in_digits:
            grid.notes.append(
                "You said that 1 means an open square, but this board is not written with 0 and "
                "1. So that choice has no effect."
            )
        if grid.counts_from_one and grid.written_endpoints:
            grid.notes.append(
                "In your text, the row numbers start at 1. So Knight Path also counted from 1 "
                "when it read the source and the destination."
            )

    def _refuse_surprising_defaults(self, board: Board) -> None:
        """Raise UserError if an endpoint is not given, and its usual corner can't be used."""
        given_source, given_destination = self.grid.endpoints(self.choices)  # by text or options
        # The default source is the first open square, so it is elsewhere if the corner is blocked.
        if given_source is None and board.source != _TOP_LEFT:
            raise UserError(
                "Your text does not say which square is the source. "
                "The top left square can't be the source, because it is a barrier. "
                "Choose a source with --source ROW,COL."
            )
        if self.options.source or board.shape == (1, 1):
            return  # after --source, or on one square, it is no surprise if the endpoints are equal
        if given_destination is None and board.destination == board.source:
            raise UserError(
                "Your text does not say which square is the destination. The bottom right square "
                "can't be the destination, because it is already the source. Choose a "
                "destination with --destination ROW,COL."
            )

    def _note_on_defaults(self, board: Board) -> str:
        """Return a note on where a missing endpoint was put, or "" if both were given."""
        given_source, given_destination = self.grid.endpoints(self.choices)
        if given_source and given_destination:
            return ""
        place = "the top left" if board.source == _TOP_LEFT else "the first open square"
        source = f"{place} {name_of(board.source)}"
        destination = f"the bottom right {name_of(board.destination)}"
        if given_destination:
            return f"The text gives no source, so the source is {source}."
        if given_source:
            return f"The text gives no destination, so the destination is {destination}."

        note = (
            f"The text gives no source or destination, so the {board.moves.piece} goes from "
            f"{source} to {destination}."
        )
        # The grid may be from the problem LintCode 630, which has no endpoints and other moves.
        if board.moves == KNIGHT:
            in_window = self.options.in_window
            action = f'choose "{RIGHT.label}"' if in_window else f"add --moves {RIGHT.name}"
            note += f" It uses {KNIGHT.phrase}. For LintCode 630, {action}."
        return note

    def question(self, message: str, line: int, suggested: ReadChoices) -> UnsureError:
        return UnsureError(message, tuple(self.grids), suggested, line, self.excerpt_of(line))

    def question_about(self, doubt: Doubt, suggested: ReadChoices) -> UnsureError:
        """Return a question that quotes the line in doubt, and says how to accept `suggested`."""
        message = self.describe(doubt)
        if self.options.in_window:
            message += " If the board is correct as shown, press Enter."
        else:
            rows, cols = self.grid.cells.shape
            message += (
                f" To use the {rows}x{cols} grid on line {self.grid.line} anyway, you must give "
                "its source and destination. Rows and columns count from 0. If these flags are "
                f"correct, add them to the command: {_flags_for(self.grid, suggested)}"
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


def both_endpoints_are_on_1(grid: ParsedGrid, choices: ReadChoices) -> bool:
    if choices.digit_1_is_open or not grid.is_written_in_digits:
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
    if suggested.digit_1_is_open:
        flags.append("--open 1")
    return " ".join(flags)
