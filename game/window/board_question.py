"""The window asks "Is this the board?" when a text holds more than data."""

from collections.abc import Callable
from dataclasses import replace

from game.board import MOVE_SETS, Board, Square, UserError
from game.formats import Choices, Reading, UnsureError
from game.window.action import Action
from game.window.popups import NumberField, Prompt, choice_key
from game.window.window import Window

ENDPOINTS = ("Source", "Destination")


class BoardQuestion(Prompt):
    """Nothing else changes until the user accepts. The four fields hold the two endpoints."""

    def __init__(self, unsure: UnsureError, accept: Callable[[Reading], None]) -> None:
        yes = Action("Use this board", lambda window: accept(unsure.reading(self.chosen)))
        super().__init__("Is this the board?", unsure.message, [yes])
        self.unsure = unsure
        self.in_hand = 0  # The next click places this one of the `ENDPOINTS`.
        self._read_as(unsure.suggested)

    def _read_as(self, reading: Choices) -> None:
        """Take the endpoints from the text again, or the corners where it gives none."""
        self.reading, self.grid = reading, self.unsure.grids[reading.grid]
        self.barriers = self.grid.barriers(reading)
        self.lacks_endpoints = not all(self.grid.endpoints(reading))
        self.fields = [
            NumberField(axis, place, 0, side - 1)
            for square in self.grid.endpoints_or_corners(reading, self.barriers)
            for axis, place, side in zip(("row", "col"), square, self.barriers.shape, strict=True)
        ]

    @property
    def chosen(self) -> Choices:
        row, col, end_row, end_col = (field.value for field in self.fields)
        return replace(self.reading, source=(row, col), destination=(end_row, end_col))

    @property
    def fault(self) -> str:
        """Why the board can't be used as it stands, or nothing if it can."""
        try:
            self.unsure.board(self.chosen)
        except UserError as error:
            return str(error)
        return ""

    @property
    def preview(self) -> Board:
        """The board to draw. An endpoint that is at fault stands as near as it can."""
        barriers = self.barriers.copy()
        row, col, end_row, end_col = (min(max(f.value, 0), f.high) for f in self.fields)
        barriers[row, col] = False
        return Board(barriers, (row, col), (end_row, end_col), self.reading.moves)

    @property
    def first_focus(self) -> str:
        return choice_key(0)

    def lets_through(self, action: object) -> bool:
        return action not in self.choices or not self.fault

    def place(self, square: Square) -> None:
        for field, place in zip(self.fields[2 * self.in_hand :], square, strict=False):
            field.set(place)
        self.in_hand, self.lacks_endpoints = 1 - self.in_hand, False

    def options(self) -> list[dict[str, Action]]:
        """Return the rows of buttons. A row is left out where it would change nothing."""
        reading, grid, count = self.reading, self.grid, len(self.unsure.grids)
        grids, switches = {}, {}
        if count > 1:
            label = f"Next grid (this is {reading.grid + 1} of {count}, on line {grid.line})"
            grids["next grid"] = self._option(
                label, replace(reading, grid=(reading.grid + 1) % count)
            )
        if grid.in_digits:
            flipped = replace(reading, one_is_open=not reading.one_is_open)
            switches["one is open"] = self._option("1 is open", flipped, reading.one_is_open)
        if grid.written:
            flipped = replace(reading, from_one=not reading.from_one)
            switches["from one"] = self._option("Count from 1", flipped, reading.from_one)
            flipped = replace(reading, swapped=not reading.swapped)
            switches["swapped"] = self._option("Swap row and col", flipped, reading.swapped)
        return [row for row in (grids, switches) if row]

    def moves(self) -> dict[str, Action]:
        reading = self.reading
        return {
            name: self._option(each.label, replace(reading, moves=each), each == reading.moves)
            for name, each in MOVE_SETS.items()
        }

    def _option(self, label: str, reading: Choices, is_on: bool = False) -> Action:
        def choose(window: Window) -> None:
            was, kept = self.reading, (self.fields, self.lacks_endpoints)
            self._read_as(reading)
            if (
                self.grid.endpoints(was) == self.grid.endpoints(reading)
                and was.grid == reading.grid
            ):
                self.fields, self.lacks_endpoints = kept  # The user may have clicked these.
            window.show(self)

        return Action(label, choose, is_on=lambda window: is_on)
