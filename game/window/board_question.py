"""The window asks "Is this the board?" when a text can be read in several ways.

The text may hold several grids. A grid may also have gaps, which are empty rows at its top or
bottom that may be no part of the board. `options` holds the user's choices about all this.
"""

from collections.abc import Callable
from dataclasses import replace

from game.board import MOVE_SETS, Board, Square, UserError
from game.formats import Gap, ReadChoices, Reading, UnsureError
from game.window.action import Action
from game.window.popups import NumberField, Prompt, choice_key
from game.window.window import Window

ENDPOINTS = ("Source", "Destination")


class BoardQuestion(Prompt):
    """A popup in which the user corrects how a text is read, and then accepts the board.

    Its four fields hold the row and col of the source, and then those of the destination.
    `ambiguity` is the error from reading the text. It holds the grids that were found.
    """

    def __init__(self, ambiguity: UnsureError, accept: Callable[[Reading], None]) -> None:
        yes = Action("Use this board", lambda window: accept(ambiguity.reading(self.chosen)))
        super().__init__("Is this the board?", ambiguity.message, [yes])
        self.ambiguity = ambiguity
        self.next_endpoint = 0  # which of `ENDPOINTS` the next click places
        self._read_as(ambiguity.suggested)
        self._reset_endpoints()

    def _read_as(self, options: ReadChoices) -> None:
        self.options = options  # what the buttons have set; the endpoints are in the fields
        self.grid = self.ambiguity.grids[options.grid]
        self.barriers = self.grid.barriers(options)

    def _reset_endpoints(self) -> None:
        """Take the endpoints from the text, or the corners where it gives none."""
        rows, cols = self.barriers.shape
        self.lacks_endpoints = not all(self.grid.endpoints(self.options))
        self.fields = []
        for row, col in self.grid.endpoints_or_corners(self.options, self.barriers):
            self.fields.append(NumberField("row", row, 0, rows - 1))
            self.fields.append(NumberField("col", col, 0, cols - 1))

    @property
    def chosen(self) -> ReadChoices:
        row, col, end_row, end_col = (field.value for field in self.fields)
        return replace(self.options, source=(row, col), destination=(end_row, end_col))

    @property
    def fault(self) -> str:
        """Why the board can't be used as it stands, or nothing if it can."""
        try:
            self.ambiguity.board(self.chosen)
        except UserError as error:
            return str(error)
        return ""

    @property
    def preview(self) -> Board:
        """The board to draw. An endpoint that is at fault stands as near as it can."""
        on_the_board = [min(max(field.value, 0), field.high) for field in self.fields]
        row, col, end_row, end_col = on_the_board
        barriers = self.barriers.copy()
        barriers[row, col] = False
        return Board(barriers, (row, col), (end_row, end_col), self.options.moves, self.grid.costs)

    @property
    def first_focus(self) -> str:
        return choice_key(0)

    def allows(self, action: object) -> bool:
        return action not in self.choices or not self.fault

    def place(self, square: Square) -> None:
        """Put the next endpoint on a clicked square. Clicks take turns between the two."""
        row, col = square
        first_field = 2 * self.next_endpoint
        self.fields[first_field].set(row)
        self.fields[first_field + 1].set(col)
        self.next_endpoint = (self.next_endpoint + 1) % len(ENDPOINTS)
        self.lacks_endpoints = False

    def button_rows(self) -> list[dict[str, Action]]:
        """Return the rows of buttons that change how the text is read. Each is a dict by name."""
        rows = []
        if len(self.ambiguity.grids) > 1:
            rows.append({"next grid": self._next_grid_button()})
        rows.append({f"drop {gap.edge}": self._gap_button(gap) for gap in self.grid.gaps})
        rows.append(self._on_off_buttons())  # such as "Count from 1"
        return [row for row in rows if row]

    def _next_grid_button(self) -> Action:
        index = self.options.grid
        count = len(self.ambiguity.grids)
        label = f"Next grid (this is {index + 1} of {count}, on line {self.grid.line})"
        options = replace(self.options, grid=(index + 1) % count, dropped_top=0, dropped_bottom=0)
        return self._button(label, options)

    def _gap_button(self, gap: Gap) -> Action:
        """Return a button whose presses drop 1, 2, ... of the `gap`'s rows, and then 0 again."""
        choice_count = gap.rows + 1
        if gap.edge == "top":
            dropped = self.options.dropped_top
            options = replace(self.options, dropped_top=(dropped + 1) % choice_count)
        else:
            dropped = self.options.dropped_bottom
            options = replace(self.options, dropped_bottom=(dropped + 1) % choice_count)
        label = f"Remove the {gap.edge} row"
        if gap.rows > 1:
            label = f"{gap.edge.title()} rows removed: {dropped}"
        return self._button(label, options, is_on=dropped > 0)

    def _on_off_buttons(self) -> dict[str, Action]:
        options = self.options
        buttons = {}
        if self.grid.is_written_in_digits:
            flipped = replace(options, digit_1_is_open=not options.digit_1_is_open)
            buttons["one is open"] = self._button("1 is open", flipped, options.digit_1_is_open)
        if self.grid.written_endpoints:
            flipped = replace(options, counts_from_one=not options.counts_from_one)
            buttons["from one"] = self._button("Count from 1", flipped, options.counts_from_one)
            flipped = replace(options, gives_col_first=not options.gives_col_first)
            buttons["swapped"] = self._button("Swap row and col", flipped, options.gives_col_first)
        return buttons

    def move_buttons(self) -> dict[str, Action]:
        buttons = {}
        for name, moves in MOVE_SETS.items():
            is_on = moves == self.options.moves
            buttons[name] = self._button(moves.label, replace(self.options, moves=moves), is_on)
        return buttons

    def _button(self, label: str, options: ReadChoices, is_on: bool = False) -> Action:
        """Return a button that reads the text again with these options."""

        def choose(window: Window) -> None:
            before = self._what_places_endpoints()
            self._read_as(options)
            if self._what_places_endpoints() != before:  # otherwise clicked endpoints stay
                self._reset_endpoints()
            window.show(self)

        return Action(label, choose, is_on=lambda window: is_on)

    def _what_places_endpoints(self) -> tuple[object, ...]:
        return self.grid, self.barriers.shape, self.grid.endpoints(self.options)
